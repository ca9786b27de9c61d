/* Lasting names for loaded code. Profilers, debuggers and leak reports read a library's symbols
 * from the path that was mapped, often after the process has ended and its private copies are gone.
 * So each copy is mapped through a hard link that is named by its contents, and kept for a day. */
#ifndef HOST_CODE_CACHE_H
#define HOST_CODE_CACHE_H

/* Gives a path with the copy's contents that this process has not loaded, for the caller to free;
 * or NULL, and then the copy itself must do. */
char *code_cache_add(const char *copy, const char *name);

#endif
