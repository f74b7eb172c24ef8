const float PI = 3.14159265359;
const float TWO_PI = 6.28318530718;
const float INV_PI = 0.31830988618;

// Stand-ins for infinity and zero: fast maths on Metal and Windows does not honour the real ones.
const float HUGE = 1e30;
const float TINY = 1e-30;
const float LARGEST_HALF = 65504.0;

// Half the gap between 1 and the next float.
const float ROUNDING = 5.9604645e-8;
const float BELOW_ONE = 1.0 - ROUNDING;
