// Since C99, the definition of a function should give every type.
first(void) { return 1; }        // warning: [-Wimplicit-int]
int second(value) { return 2; }  // warning: [-Wimplicit-int]
