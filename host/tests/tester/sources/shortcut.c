// remquo as it is often written. It is right only while the quotient is small and rounds well.
float shortcut(float x, float y, int *quo) {
    float k = __builtin_rintf(x / y);
    *quo = (int)k % 128;
    return __builtin_fmaf(-k, y, x);
}
