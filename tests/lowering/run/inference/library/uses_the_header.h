#include "parser/source.h"
