/* POST /api/command. The daemon cannot be entered twice, so a command runs outside it with its
 * connection suspended, and other requests can be served during a long `step`. */
#include "web.h"

#include <support/containers.h>
#include <sys/param.h>

enum { MOST_UNSENT_BYTES = 256 * 1024 * 1024, SLICE_BYTES = 1024 * 1024 };

#define NO_COMMAND "the body must be one command, as text"

/* A second line would be read as more words of the first, which nobody means. */
static bool is_one_line(const wk_list *body)
{
    const char *text = body->items;
    const char *line = text + strspn(text, " \t\r\n");
    const char *end = line + strcspn(line, "\n");
    return end + strspn(end, " \t\r\n") == text + body->count;
}

/* The request outlives its response, so no copy is needed. */
static outcome send_reply(request *asked)
{
    return send_response(
        asked, MHD_HTTP_OK, JSON,
        MHD_create_response_from_buffer(asked->reply_size, asked->reply, MHD_RESPMEM_PERSISTENT));
}

/* The daemon calls it again once the connection is resumed. */
outcome serve_command(request *asked)
{
    web *self = asked->server;
    if (asked->stage == COMMAND_ANSWERED) {
        return asked->reply_size > 0 ? send_reply(asked)
                                     : refuse(asked, MHD_HTTP_BAD_REQUEST, NO_COMMAND);
    }
    if (asked->body.count > LARGEST_BODY) {
        return refuse(asked, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
    }
    if (self->unsent_bytes > MOST_UNSENT_BYTES) {
        return refuse(asked, MHD_HTTP_SERVICE_UNAVAILABLE, "too many replies are still unread");
    }
    if (asked->body.count == 0 || !is_one_line(&asked->body)) {
        return refuse(asked, MHD_HTTP_BAD_REQUEST, NO_COMMAND);
    }
    *(request **)wk_list_push(self->plugin, &self->waiting, sizeof asked) = asked;
    MHD_suspend_connection(asked->connection);
    return MHD_YES;
}

/* A reply may have a hundred megabytes, which take several ticks to copy. */
static void keep_reply(web *self, request *asked, const char *reply)
{
    size_t size = strlen(reply);
    asked->reply = allocate(size + 1);
    asked->reply_size = size;
    self->unsent_bytes += size;
    for (size_t done = 0; done < size; done += SLICE_BYTES) {
        memcpy(asked->reply + done, reply + done, MIN(size - done, SLICE_BYTES));
        wk_keep_time(self->plugin);
    }
}

/* False if the command must wait for another to end. */
static bool run_command(web *self, request *asked)
{
    const char *reply;
    asked->stage = COMMAND_RUNNING;
    if (wk_run_command(self->plugin, asked->body.items, WK_REMOTE, &reply) != WK_OK && !reply) {
        asked->stage = COMMAND_WAITING;
        return false;
    }
    keep_reply(self, asked, reply ? reply : "");
    asked->stage = COMMAND_ANSWERED;
    return true;
}

/* Those that may not run are resumed unanswered, and so refused. */
bool run_waiting_commands(web *self)
{
    bool resumed = false;
    for (uint32_t i = 0; i < self->waiting.count;) {
        request *asked = WK_ITEMS(request *, self->waiting)[i];
        bool refused = self->closing || self->unsent_bytes > MOST_UNSENT_BYTES;
        if (asked->stage == COMMAND_RUNNING || (!refused && !run_command(self, asked))) {
            i++;
            continue;
        }
        wk_list_remove(&self->waiting, sizeof asked, i);
        MHD_resume_connection(asked->connection);
        resumed = true;
    }
    return resumed;
}
