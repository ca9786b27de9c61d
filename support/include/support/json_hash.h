/* Ids for what is written inline, where state must tell one from another. Each is a hash of the
 * computed JSON, so the same text has the same id in every role and after every reload. Saves hold
 * them, so no value may ever change. For build callbacks. */
#ifndef SUPPORT_JSON_HASH_H
#define SUPPORT_JSON_HASH_H

#include <wildkin/assets/reader.h>

/* Gives the asset an id if it was written inline. */
void name_inline_asset(wk_reader *reader, const wk_json *written, wk_asset_ref *asset);

/* These are never zero, and ignore letter case. */
int64_t key_of_json(wk_reader *reader, const wk_json *json);
int64_t key_of_text(const char *text);

#endif
