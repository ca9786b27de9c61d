/* Bytes as text, for commands and scenario files. */
#ifndef SUPPORT_BASE64_H
#define SUPPORT_BASE64_H

#include <support/containers.h>

void append_base64(buffer *text, const void *bytes, size_t size);
/* Appends the bytes. False if the text is not base64. */
bool decode_base64(const char *text, buffer *bytes);

#endif
