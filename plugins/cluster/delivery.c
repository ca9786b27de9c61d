/* The delivery thread: JetStream, which keeps transfers and verdicts for a world that is away. */
#include "cluster.h"

enum { FETCH_MS = 100, BATCH = 64, MOST_WAITING_BYTES = 64 << 20 };

static int64_t ack_wait(const cluster *self)
{
    return (int64_t)(self->settings.retry * 1e9);
}

/* A message has a subject of its own, so posting it again replaces it. */
static natsStatus ensure_stream(const cluster *self, jsCtx *stream)
{
    char subject[SUBJECT_SIZE];
    const char *subjects[] = {make_subject(self, subject, "*.mail.>")};
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = self->prefix;
    config.Subjects = subjects;
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_FileStorage;
    config.MaxMsgsPerSubject = 1;
    config.Replicas = self->settings.replicas;
    jsErrCode code = 0;
    natsStatus status = js_AddStream(NULL, stream, &config, NULL, &code);
    return code == JSStreamNameExistErr ? NATS_OK : status;
}

/* NATS_NOT_FOUND if that world has never joined. */
static natsStatus find_consumer(const cluster *self, jsCtx *stream, const char *world)
{
    jsConsumerInfo *info = NULL;
    natsStatus status = js_GetConsumerInfo(&info, stream, self->prefix, world, NULL, NULL);
    jsConsumerInfo_Destroy(info);
    return status;
}

/* The probe expects a stream of another name, so it is refused and nothing is stored. */
static bool stream_answers(const cluster *self, jsCtx *stream)
{
    char subject[SUBJECT_SIZE];
    jsPubOptions options;
    jsPubOptions_Init(&options);
    options.ExpectStream = "no.stream";
    jsErrCode code = 0;
    make_subject(self, subject, "%s.mail.probe", self->world);
    js_Publish(NULL, stream, subject, "", 0, &options, &code);
    return code == JSStreamNotMatchErr;
}

/* nats-server 2.9.10 reports a stream as made while another world's request is still making it, and
 * a consumer that is added in that moment never delivers anything. */
static natsStatus add_consumer(channel *line, jsCtx *stream, const char *subject)
{
    const cluster *self = line->owner;
    if (!stream_answers(self, stream)) {
        line->trouble = "its stream does not answer";
        return NATS_ERR;
    }
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = self->world;
    config.FilterSubject = subject;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = ack_wait(self);
    return js_AddConsumer(NULL, stream, self->prefix, &config, NULL, NULL);
}

/* A consumer outlives its server, and with it the cluster.retry that it was made with. */
static natsStatus ensure_consumer(channel *line, jsCtx *stream, const char *subject)
{
    const cluster *self = line->owner;
    jsConsumerInfo *info = NULL;
    natsStatus status = js_GetConsumerInfo(&info, stream, self->prefix, self->world, NULL, NULL);
    if (status == NATS_NOT_FOUND) {
        return add_consumer(line, stream, subject);
    }
    if (status == NATS_OK && info->Config->AckWait != ack_wait(self)) {
        info->Config->AckWait = ack_wait(self);
        status = js_UpdateConsumer(NULL, stream, self->prefix, info->Config, NULL, NULL);
    }
    jsConsumerInfo_Destroy(info);
    return status;
}

static natsStatus subscribe(channel *line, jsCtx *stream, natsSubscription **mail)
{
    const cluster *self = line->owner;
    char subject[SUBJECT_SIZE];
    make_subject(self, subject, "%s.mail.>", self->world);
    natsStatus status = ensure_stream(self, stream);
    if (status == NATS_OK) {
        status = ensure_consumer(line, stream, subject);
    }
    jsSubOptions binding;
    jsSubOptions_Init(&binding);
    binding.Stream = self->prefix;
    binding.Consumer = self->world;
    return status == NATS_OK
               ? js_PullSubscribe(mail, stream, subject, self->world, NULL, &binding, NULL)
               : status;
}

/* The tick's thread hears what became of a transfer. A lost verdict is asked for again. */
static void finish(channel *line, broker_message *done)
{
    if (done->transfer) {
        enqueue(&line->owner->transfers.postings, done);
    } else {
        free(done);
    }
}

static natsStatus post(channel *line, natsConnection *connection, jsCtx *stream,
                       broker_message *next)
{
    if ((int64_t)next->size > natsConnection_GetMaxPayload(connection)) {
        next->outcome = POSTING_TOO_LARGE;
        return NATS_OK;
    }
    natsStatus status = next->is_first ? find_consumer(line->owner, stream, next->world) : NATS_OK;
    if (status == NATS_NOT_FOUND) {
        next->outcome = POSTING_NO_WORLD;
        return NATS_OK;
    }
    if (status != NATS_OK) {
        return status;
    }
    next->outcome = POSTING_TRIED;
    return js_Publish(NULL, stream, next->subject, next->body, (int)next->size, NULL, NULL);
}

/* A message that there is no room for is not acknowledged, and so comes again. */
static natsStatus fetch(channel *line, natsSubscription *mail)
{
    natsMsgList batch = {0};
    natsStatus status = natsSubscription_Fetch(&batch, mail, BATCH, FETCH_MS, NULL);
    for (int i = 0; i < batch.Count && queued_bytes(&line->incoming) < MOST_WAITING_BYTES; i++) {
        enqueue(&line->incoming, message_from(batch.Msgs[i]));
    }
    natsMsgList_Destroy(&batch);
    return status == NATS_TIMEOUT || status == NATS_NOT_FOUND ? NATS_OK : status;
}

static natsStatus carry(channel *line, natsConnection *connection, jsCtx *stream,
                        natsSubscription *mail)
{
    natsStatus status = NATS_OK;
    broker_message *next;
    for (int count = 0; status == NATS_OK && count < BATCH && (next = dequeue(&line->outgoing));
         count++) {
        status = post(line, connection, stream, next);
        finish(line, next);
    }
    return status == NATS_OK ? fetch(line, mail) : status;
}

/* It works only while the other channel holds the world's name. */
static natsStatus serve(channel *line, natsConnection *connection)
{
    const channel *commands = &line->owner->commands;
    if (!is_up(commands)) {
        return NATS_OK;
    }
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = BROKER_TIMEOUT_MS;
    jsCtx *stream = NULL;
    natsSubscription *mail = NULL;
    natsStatus status = natsConnection_JetStream(&stream, connection, &options);
    if (status == NATS_OK && (status = subscribe(line, stream, &mail)) == NATS_OK) {
        announce_up(line);
    } else if (status == NATS_NO_RESPONDERS) {
        line->trouble = "JetStream is not enabled there";
    }
    while (status == NATS_OK && !must_stop(line) && is_up(commands)) {
        status = carry(line, connection, stream, mail);
    }
    natsSubscription_Destroy(mail);
    jsCtx_Destroy(stream);
    return status;
}

void init_delivery(cluster *self)
{
    self->delivery =
        (channel){.owner = self, .purpose = "transfers", .serve = serve, .drop = finish};
    init_queue(&self->delivery.outgoing);
    init_queue(&self->delivery.incoming);
}
