#pragma once

#include <chevronc/vectors.h>
