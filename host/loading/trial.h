/* Has the probe program load a library first, so that one which cannot be loaded and unloaded in
 * safety takes only the probe down. */
#ifndef HOST_TRIAL_H
#define HOST_TRIAL_H

#include <support/containers.h>

/* The probe writes its verdict here, where a plugin's own output cannot mix with it: this word,
 * or what is wrong. */
#define VERDICT_DESCRIPTOR 3
#define VERDICT_PASSED "passed"

/* Waits for the verdict, while a world in real time goes on ticking; so no plugin's frame may be on
 * the stack. On refusal, `problem` gets words that follow the file's name. */
bool survives_trial(wk_host *host, const char *path, buffer *problem);

#endif
