// Some association of a `_Generic` must fit.
int kind = _Generic(1.0, int: 1, char: 2);  // error: no association of this _Generic has type 'double'
