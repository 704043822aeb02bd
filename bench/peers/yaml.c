/* libyaml's events alone. */
#include <stdlib.h>
#include <yaml.h>

#include "../harness.h"

/* job FILE STEPS */
CASE(job)
{
    const double start = bench_milliseconds();
    yaml_parser_t parser;
    FILE *file = fopen(arguments[0], "rb");
    REQUIRE(file && yaml_parser_initialize(&parser));
    yaml_parser_set_input_file(&parser, file);
    long mappings = 0;
    for (bool more = true; more;) {
        yaml_event_t event;
        REQUIRE_OR(yaml_parser_parse(&parser, &event), parser.problem);
        mappings += event.type == YAML_MAPPING_START_EVENT;
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    REQUIRE(fclose(file) == 0 && mappings > strtol(arguments[1], NULL, 10));
    return bench_milliseconds() - start;
}
