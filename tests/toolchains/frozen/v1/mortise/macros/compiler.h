/* What C11 and C++17 spell differently. Not for direct use. */
#ifndef MORTISE_MACROS_COMPILER_H
#define MORTISE_MACROS_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#define MT__INLINE static inline __attribute__((unused))
#ifdef __OPTIMIZE__
#define MT__HOT MT__INLINE __attribute__((always_inline))
#else
#define MT__HOT MT__INLINE
#endif
#define MT__EXPORTED __attribute__((visibility("default")))
#define MT__HIDDEN __attribute__((visibility("hidden")))
#define MT__LIKELY(condition) __builtin_expect(!!(condition), 1)

/* AddressSanitizer's padding would break a section that is read as a list. */
#ifdef __clang__
#define MT__UNPADDED no_sanitize("address")
#else
#define MT__UNPADDED unused
#endif

/* lld collects a section that only __start_ and __stop_ symbols refer to. */
#if __has_attribute(retain)
#define MT__RETAINED used, retain
#else
#define MT__RETAINED used
#endif

#ifdef __cplusplus
extern "C++" {
template <class A, class B> struct mt__same {
    static constexpr bool value = false;
};
template <class A> struct mt__same<A, A> {
    static constexpr bool value = true;
};
template <class A, class B> struct mt__alike : mt__same<A, B> {
};
template <> struct mt__alike<long long, int64_t> : mt__same<int, int> {
};
template <> struct mt__alike<unsigned long long, uint64_t> : mt__same<int, int> {
};
template <> struct mt__alike<char *, const char *> : mt__same<int, int> {
};
template <class F> struct mt__callable {
    static constexpr bool is(F *) { return true; }
    static constexpr bool is(...) { return false; }
};
}
#define MT__BEGIN extern "C" {
#define MT__END }
#define MT__LINKED extern "C"
#define MT__ASSERT static_assert
#define MT__ALIGNOF alignof
#define MT__NULL nullptr
#define MT__ENUM_BASE : int32_t
#define MT__IS_FUNCTION(function, type) mt__callable<type>::is(&function)
#define MT__ALIKE(actual, described) (mt__alike<actual, described>::value)
#define MT__IS_WHOLE(number) (__builtin_classify_type((number) + 0) == 1)
#define MT__NOEXCEPT noexcept
#else
#define MT__BEGIN
#define MT__END
#define MT__LINKED extern
#define MT__ASSERT _Static_assert
#define MT__ALIGNOF _Alignof
#define MT__NULL NULL
#define MT__ENUM_BASE
#define MT__IS_FUNCTION(function, type) _Generic(&function, type * : 1, default : 0)
/* Existing code spells some of our types in another way. */
#define MT__ALIKE(actual, described)                                   \
    (__builtin_types_compatible_p(actual, described) ||                \
     MT__RESPELLED(actual, described, long long, int64_t) ||           \
     MT__RESPELLED(actual, described, unsigned long long, uint64_t) || \
     MT__RESPELLED(actual, described, char *, const char *))
#define MT__RESPELLED(actual, described, theirs, ours) \
    (__builtin_types_compatible_p(actual, theirs) && __builtin_types_compatible_p(described, ours))
#define MT__IS_WHOLE(number) _Generic(number, double : 0, char * : 0, default : 1)
#define MT__NOEXCEPT
#endif

/* Runs a statement of a function that can fail, turning a C++ exception into its error. */
#if defined(__cplusplus) && defined(__cpp_exceptions)
#include <exception>
#define MT__GUARD(...)                                                       \
    try {                                                                    \
        __VA_ARGS__;                                                         \
    } catch (const std::exception &mt__thrown) {                             \
        return mt_fail(mt__error, MT_ERROR_FAILED, "%s", mt__thrown.what()); \
    } catch (...) {                                                          \
        return mt_fail(mt__error, MT_ERROR_FAILED, "a C++ exception");       \
    }
#else
#define MT__GUARD(...) __VA_ARGS__;
#endif

/* Ends a declaring macro so that it takes the user's semicolon. */
#define MT__SEMICOLON MT__ASSERT(1, "")

#endif
