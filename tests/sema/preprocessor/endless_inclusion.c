// A file that includes itself meets the limit on depth.
#include "endless_inclusion.c"  // error: #include nested more than 200 deep
