// The first four lead from libstdc++ to the C library with #include_next.
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <stdlib.h>

#include <functional>
#include <iostream>
#include <thread>
