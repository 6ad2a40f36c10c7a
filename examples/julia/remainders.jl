# Links devmath into the LLVM IR of a Julia function, and compares it with Julia's `rem` and `mod`.
# Usage: julia remainders.jl ARTIFACT_DIRECTORY OUTPUT_DIRECTORY

using InteractiveUtils, Libdl, Random

const artifacts, output = abspath.(ARGS)

# Julia's `rem` and `%` truncate the quotient, and its `mod` floors it.
const SYMBOLS = [
    (Float32, "devmath_fmod_f32", "devmath_mod_floor_f32"),
    (Float64, "devmath_fmod_f64", "devmath_mod_floor_f64"),
    (Int64, "devmath_rem_i64", "devmath_mod_floor_i64"),
]

# "extern" leaves a plain declaration in the IR, as GPU packages do for the vendors' libraries.
for (T, truncated, floored) in SYMBOLS
    @eval function both(x::$T, y::$T, results::Ptr{$T})
        unsafe_store!(results, ccall($("extern $truncated"), llvmcall, $T, ($T, $T), x, y), 1)
        unsafe_store!(results, ccall($("extern $floored"), llvmcall, $T, ($T, $T), x, y), 2)
        return
    end
    @eval call(address, x::$T, y, results) = ccall(address, Cvoid, ($T, $T, Ptr{$T}), x, y, results)
end

"The address of `both` for `T`, compiled by devmath-link."
function linked(T)
    # Without these two, it is a plain C function.
    params = Base.CodegenParams(gcstack_arg = false, safepoint_on_entry = false)
    ir = sprint(io -> code_llvm(io, both, (T, T, Ptr{T}); raw = true, dump_module = true, params))
    object, library = joinpath.(output, ("$T.o", "$T.so"))
    link = `$artifacts/../devmath-link - --reproducible --target $(Sys.ARCH) -o $object`
    run(pipeline(link, stdin = IOBuffer(ir)))
    run(`cc -shared $object -o $library`)
    return dlsym(dlopen(library), match(r"julia_both_\d+", ir).match)
end

specials(T::Type{<:Integer}) = T[1, -1, 2, -2, 7, -7, typemin(T), typemax(T)]
specials(T) = vec(T[0, nextfloat(T(0)), floatmin(T), 0.1, 1, 2, 7, 1e10, floatmax(T), Inf, NaN] .* T[1 -1])

function compare(::Type{T}) where {T}
    address, results, random = linked(T), zeros(T, 2), Xoshiro(0)
    # Random bits, with divisors of every size. Julia throws on an integer divisor of zero.
    bits() = only(reinterpret(T, rand(random, UInt8, sizeof(T))))
    divisor() = T <: Integer ? bits() >> rand(random, 0:62) | 1 : bits()
    pairs = [[(x, y) for x in specials(T) for y in specials(T)]; [(bits(), divisor()) for _ in 1:100_000]]
    for (x, y) in pairs
        call(address, x, y, results)
        own = [rem(x, y), mod(x, y)]
        # `isequal` tells the zeros apart, and takes all NaNs for one.
        isequal(results, own) || error("rem and mod of $x and $y are $own, but devmath gives $results")
    end
    println("$T: rem and mod agree on $(length(pairs)) pairs")
end

foreach(compare ∘ first, SYMBOLS)
