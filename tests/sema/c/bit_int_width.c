// A signed `_BitInt` needs a bit beside its sign.
_BitInt(1) sign;  // error: the width of this _BitInt must be from 2 to 128
