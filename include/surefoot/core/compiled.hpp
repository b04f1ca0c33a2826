#pragma once
// The library is header-only, unless SUREFOOT_COMPILED is defined. Then the functions marked
// SUREFOOT_API are only declared, and are built once, by <surefoot/implementation.hpp>. Their
// bodies are in .inl files, which a header includes last, under `#if SUREFOOT_DEFINITIONS`.

#if defined(SUREFOOT_COMPILED)
#define SUREFOOT_API
#else
#define SUREFOOT_API inline
#endif

#if defined(SUREFOOT_COMPILED) && !defined(SUREFOOT_IMPLEMENTATION)
#define SUREFOOT_DEFINITIONS 0
#else
#define SUREFOOT_DEFINITIONS 1
#endif

// For a small function in an innermost loop, which compilers would not inline by themselves.
#if defined(_MSC_VER)
#define SUREFOOT_FORCE_INLINE __forceinline
#define SUREFOOT_NO_INLINE __declspec(noinline)
#define SUREFOOT_FLATTEN
#elif defined(__OPTIMIZE_SIZE__)
#define SUREFOOT_FORCE_INLINE inline
#define SUREFOOT_NO_INLINE [[gnu::noinline]]
#define SUREFOOT_FLATTEN
#else
#define SUREFOOT_FORCE_INLINE [[gnu::always_inline]] inline
#define SUREFOOT_NO_INLINE [[gnu::noinline]]
#define SUREFOOT_FLATTEN [[gnu::flatten]]
#endif
