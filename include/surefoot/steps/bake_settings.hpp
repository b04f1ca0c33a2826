#pragma once
// The baker lives in baker/. This path is kept for programs that include it.

#include <surefoot/baker/bake_settings.hpp>
