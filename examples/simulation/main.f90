program simulation
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use devmath, only: sin => devmath_sin, cos => devmath_cos, pow => devmath_pow, remainder => devmath_remainder
  implicit none
  integer, parameter :: pendulums = 256, steps = 200
  real(real64), parameter :: dt = 0.1d0
  real(real64) :: angles(pendulums), speeds(pendulums), drive, drag, force
  integer(int64) :: hash
  integer :: at, step

  angles = [(0.01d0 * at, at = 0, pendulums - 1)]
  speeds = 0
  do step = 0, steps - 1
    drive = 1.2d0 * cos(0.7d0 * (dt * step))
    ! Fortran may regroup whatever has no brackets.
    do concurrent (at = 1:pendulums)
      drag = (0.1d0 * speeds(at)) * pow(1 + speeds(at) * speeds(at), 0.3d0)
      force = (drive - sin(angles(at))) - drag
      speeds(at) = speeds(at) + dt * force
      angles(at) = remainder(angles(at) + dt * speeds(at), 6.283185307179586d0)
    end do
  end do

  hash = 0
  do at = 1, pendulums
    hash = ieor(ishftc(hash, 7), transfer(angles(at), hash))
  end do
  print '(z16.16)', hash
end program
