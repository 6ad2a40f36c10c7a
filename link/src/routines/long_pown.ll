; The base's magnitude is 1 + d.
%size = bitcast i64 %a.size to double
%d = fsub double %size, 1.0
%is_minus = and i1 %a.is_negative, %is_odd
