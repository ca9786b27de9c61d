/* Semantic versions, and ranges of them as npm and the manifests of packs write them:
 * "*", "1.2.3", "1.x", ">=1.2 <2", "^1.2", "~1.2", "1.0 - 1.4", and any of those joined by "||". */
#ifndef SUPPORT_VERSIONS_H
#define SUPPORT_VERSIONS_H

#include <stdbool.h>

/* "1.2.3", with an optional "-beta.1" and "+build". "1.2" stands for 1.2.0. */
bool is_version(const char *text);
bool is_version_range(const char *text);

/* What is no version lies only in "*". */
bool version_in_range(const char *version, const char *range);

#endif
