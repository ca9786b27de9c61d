/* Answering from a copy of the process, while the world ticks on. See wk_ask_copy. */
#ifndef HOST_FORKED_H
#define HOST_FORKED_H

#include <wildkin/server/operator.h>

wk_status ask_copy(wk_plugin *caller, wk_answer_fn *answer, const void *argument, wk_reply *reply);

#endif
