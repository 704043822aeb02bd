/* Reflection and injection: cc reflection.c $(pkg-config --cflags --libs mortise) */
#include <mortise/mortise.h>
#include <mortise/plugin.h>

MT_ALIAS(temperature, int);
MT_STRUCT(place, (mt_str, name), (double, latitude));
MT_STRUCT(reading, (place, where), (temperature, degrees));

#define logger_METHODS MT_METHOD(void, log, (mt_str, line))
MT_INTERFACE(logger, "org.example.logger", 1);

#define sensor_METHODS MT_METHOD(reading, measure, (mt_str, name))
MT_INTERFACE(sensor, "org.example.sensor", 1);

MT_STRUCT(console);
static void console_log(console *self, mt_str line) { (void)self, printf("log: %s\n", line); }
MT_IMPL(console, logger);

MT_CLASS(thermometer, MT_NEEDS(logger, log), MT_OPTION(temperature, bias, MT_DEFAULT(1)));
static reading thermometer_measure(thermometer *self, mt_str name)
{
    logger_log(self->log, "measuring");
    return (reading){{name, 59.9}, 20 + self->bias};
}
MT_IMPL(thermometer, sensor);

static void print(mt_any value, mt_format format)
{
    mt_any_print(stdout, value, format);
    printf("\n");
}

static bool reflect(mt_host *host, mt_object object, mt_error *error)
{
    reading result;
    mt_any value = mt_any_of(host, reading, &result);
    mt_any degrees;
    if (!mt_call(object, "measure", MT_ARGS("Oslo"), value, error)) return false;
    for (size_t i = 0; i < value.type->field_count; i++)
        printf("%s.%s is %s\n", value.type->name, value.type->fields[i].name,
               value.type->fields[i].type->name);

    print(value, MT_FORMAT_TEXT);
    if (!mt_any_set(value, "where.latitude", MT_ANY(60), error) ||
        !mt_any_get(value, "degrees", &degrees, error))
        return false;
    print(value, MT_FORMAT_JSON);

    /* Types are told apart by name, and objects by what they implement. */
    logger log;
    if (!mt_any_as(host, degrees, int, error)) printf("%s\n", error->message);
    if (!mt_object_query(object, logger, &log, NULL)) printf("it is no logger\n");
    return true;
}

int main(void)
{
    mt_error error;
    mt_object object = {0};
    mt_host *host = mt_host_new(&error);
    bool done = host && mt_host_provide_type(host, "terminal", "console", NULL, &error) &&
                mt_object_create(host, "thermometer", NULL, &object, &error) &&
                reflect(host, object, &error);
    if (!done) fprintf(stderr, "%s\n", error.message);
    mt_object_drop(object);
    mt_host_free(host);
    return !done;
}
