#pragma once

#include <chevronc/groups/collectives.h>
