#pragma once

#include <chevronc/groups/groups.h>
