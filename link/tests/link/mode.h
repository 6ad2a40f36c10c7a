/* A thread's floating-point modes by number: 0 to 3 are the roundings, and 4 to 7 also flush. */
#ifdef __x86_64__
static unsigned long mode_bits(int number) { return 0x1f80 | (number & 3) << 13 | (number & 4 ? 0x8040 : 0); }
static void set_mode(int number) { __builtin_ia32_ldmxcsr(mode_bits(number)); }
static int has_mode(int number) { return (__builtin_ia32_stmxcsr() & ~0x3f) == mode_bits(number); }
#else
static unsigned long mode_bits(int number) { return (number & 3) << 22 | (number & 4 ? 0x1080000 : 0); }
static void set_mode(int number) { __asm__ volatile("msr fpcr, %0" : : "r"(mode_bits(number)) : "memory"); }
static int has_mode(int number) {
    unsigned long bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits) : : "memory");
    /* A processor without arithmetic on `half` has no FZ16. */
    return (bits | 0x80000) == (mode_bits(number) | 0x80000);
}
#endif
