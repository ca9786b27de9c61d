/* The types of response curve, and the three ways of writing a condition's "Curve". */
#include "curves.h"

#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

/* Makes a RateOfChange of 1 rise from near 0 to near 1 over the unit interval. */
#define LOGISTIC_STEEPNESS 10

typedef struct curve_config {
    double scale;
    double shape;
    double right;
    double up;
} curve_config;

#define SHIFT_FIELDS(to_the_right)                                                                 \
    WK_NUMBER(curve_config, right, "HorizontalShift", .fallback = (to_the_right),                  \
              .help = "Moves it to the right."),                                                   \
        WK_NUMBER(curve_config, up, "VerticalShift", .help = "Moves it up.")

static const wk_field exponential_fields[] = {
    WK_NUMBER(curve_config, scale, "Slope", .fallback = 1, .help = "Multiplies the power."),
    WK_NUMBER(curve_config, shape, "Exponent", .fallback = 1, .help = "The power of x."),
    SHIFT_FIELDS(0),
};

static double exponential(const void *config, double x)
{
    const curve_config *curve = config;
    return curve->scale * pow(x - curve->right, curve->shape) + curve->up;
}

static const wk_field logistic_fields[] = {
    WK_NUMBER(curve_config, scale, "Ceiling", .fallback = 1,
              .help = "How far it rises; negative falls."),
    WK_NUMBER(curve_config, shape, "RateOfChange", .fallback = 1,
              .help = "How steep its middle is."),
    SHIFT_FIELDS(0.5),
};

static double logistic(const void *config, double x)
{
    const curve_config *curve = config;
    return curve->scale / (1 + exp(-LOGISTIC_STEEPNESS * curve->shape * (x - curve->right))) +
           curve->up;
}

static const wk_field sine_fields[] = {
    WK_NUMBER(curve_config, scale, "Amplitude", .fallback = 1, .help = "The height of a wave."),
    WK_NUMBER(curve_config, shape, "Frequency", .fallback = 0.5,
              .help = "Whole waves from 0 to 1."),
    SHIFT_FIELDS(0),
};

static double sine_wave(const void *config, double x)
{
    const curve_config *curve = config;
    return curve->scale * sin(2 * WK_PI * curve->shape * (x - curve->right)) + curve->up;
}

double apply_curve(wk_thread *thread, const scaled_curve *scaled, double input)
{
    if (scaled->is_switch) {
        return input < scaled->switch_point ? scaled->before : scaled->after;
    }
    double x = to_score((input - scaled->inputs.min) / (scaled->inputs.max - scaled->inputs.min));
    const wk_element *element = scaled->curve.data;
    wk_call outer = thread->call;
    if (element && wk_enter(thread, element->entry, "value")) {
        x = ((const wk_curve *)element->entry->descriptor)->value(element->config, x);
        wk_leave(thread, outer);
    }
    return x;
}

static const wk_field rescaled_fields[] = {
    WK_ASSET(scaled_curve, curve, "ResponseCurve", .kind = "ResponseCurve", .required = true,
             .help = "The curve."),
    WK_RANGE(scaled_curve, inputs, "XRange", .fallback_max = 1, .unordered = true,
             .help = "The inputs that become the curve's 0 and 1."),
};

static const wk_field switch_fields[] = {
    WK_NUMBER(scaled_curve, switch_point, "SwitchPoint", .required = true,
              .help = "The input at which it changes."),
    WK_NUMBER(scaled_curve, before, "InitialState", WK_BETWEEN(0, 1),
              .help = "The score below that."),
    WK_NUMBER(scaled_curve, after, "FinalState", .fallback = 1, WK_BETWEEN(0, 1),
              .help = "The score from there on."),
};

static void read_scaled_curve(wk_reader *reader, const wk_field *field, const wk_json *value,
                              void *member)
{
    static const wk_layout rescaled = WK_LAYOUT(scaled_curve, rescaled_fields);
    static const wk_layout switching = WK_LAYOUT(scaled_curve, switch_fields);
    (void)field;
    if (!value) {
        return;
    }
    wk_plugin *plugin = wk_plugin_reading(reader);
    scaled_curve *scaled = wk_alloc(plugin, reader->arena, sizeof *scaled);
    *(const scaled_curve **)member = scaled;
    const wk_json *type = wk_json_member(reader, value, "Type");
    int32_t form =
        type && type->string ? wk_find_choice(plugin, "Default|Switch", type->string) : 0;
    if (value->type != WK_JSON_OBJECT || form < 0) {
        scaled->inputs.max = 1;
        wk_read_field(reader, &rescaled_fields[0], value, &scaled->curve);
        return;
    }
    const wk_layout *layout = form ? &switching : &rescaled;
    scaled->is_switch = form;
    wk_read_fields(reader, layout, value, scaled);
    wk_check_keys(reader, value, &layout, 1);
}

void add_curves(wk_plugin *plugin)
{
    WK_ADD_ELEMENT_KIND(plugin, .name = "Curve", .noun = "curve", .help = "Maps 0..1 onto 0..1.");
    WK_ADD_ASSET_KIND(plugin, .name = "ResponseCurve", .folder = "ResponseCurves",
                      .elements = "Curve", .help = "A named curve.",
                      .fallback = "it acts as Linear");
    WK_ADD_LINK_TYPE(plugin, .name = "scaled curve",
                     .help = "A curve's id, one with an XRange, or a Switch.",
                     .value_size = sizeof(scaled_curve *), .written_as = WK_TYPE_ASSET,
                     .read = read_scaled_curve);
    WK_ADD_CURVE(plugin, .name = "Exponential", .help = "A power of x.",
                 .config = WK_LAYOUT(curve_config, exponential_fields), .value = exponential);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_curve, .name = "Curve",
                 .config = WK_LAYOUT(curve_config, exponential_fields), .value = exponential);
    WK_ADD_CURVE(plugin, .name = "Logistic", .help = "An S-shaped rise or fall.",
                 .config = WK_LAYOUT(curve_config, logistic_fields), .value = logistic);
    WK_ADD_CURVE(plugin, .name = "SineWave", .help = "A wave.",
                 .config = WK_LAYOUT(curve_config, sine_fields), .value = sine_wave);
}
