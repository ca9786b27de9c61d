/* Private. C takes designators in any order, and C++ only in that of the struct. So in C++20 the
 * declaring macros turn each ".member = value" into an assignment, in a lambda. */
#ifndef WILDKIN_DETAIL_DESIGNATORS_H
#define WILDKIN_DETAIL_DESIGNATORS_H

#include <wildkin/base.h>

/* clang-format off */
#if defined(__cplusplus) && __cplusplus >= 202002L

/* A macro cannot call itself, so each step is put off until the next of 64 scans. */
#define WK_DETAIL_SCAN_64(...) WK_DETAIL_SCAN_16(WK_DETAIL_SCAN_16(WK_DETAIL_SCAN_16(WK_DETAIL_SCAN_16(__VA_ARGS__))))
#define WK_DETAIL_SCAN_16(...) WK_DETAIL_SCAN_4(WK_DETAIL_SCAN_4(WK_DETAIL_SCAN_4(WK_DETAIL_SCAN_4(__VA_ARGS__))))
#define WK_DETAIL_SCAN_4(...) WK_DETAIL_SCAN(WK_DETAIL_SCAN(WK_DETAIL_SCAN(WK_DETAIL_SCAN(__VA_ARGS__))))
#define WK_DETAIL_SCAN(...) __VA_ARGS__
#define WK_DETAIL_BRACKETS ()
#define WK_DETAIL_NEXT() WK_DETAIL_ASSIGN
#define WK_DETAIL_ASSIGN(first, ...) \
    wk_detail_made first; __VA_OPT__(WK_DETAIL_NEXT WK_DETAIL_BRACKETS(__VA_ARGS__))

#define WK_DETAIL_VALUE(capture, type, ...) \
    (capture { type wk_detail_made{}; WK_DETAIL_SCAN_64(WK_DETAIL_ASSIGN(__VA_ARGS__)) return wk_detail_made; }())

extern "C++" template <typename T> inline const T *wk_detail_address(const T &value)
{
    return &value;
}

#endif
/* clang-format on */

#endif
