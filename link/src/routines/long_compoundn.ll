; The base is 1 + d.
%d = bitcast $bits %a.bits to $float
%is_minus = bitcast i1 false to i1
