/* What mortise inspect shows of one type, as text and as JSON. */
#ifndef CLI_DESCRIBE_H
#define CLI_DESCRIBE_H

#include <mortise/mortise.h>

/* `offered` is the class whose type it is, or NULL. */
void describe_as_text(const mt_type *type, const mt_class *offered);
void describe_as_json(const mt_type *type, const mt_class *offered);

/* The words that both forms use. */
const char *kind_word(const mt_type *type);
const char *presence_word(const mt_method *method);
const char *role_word(const mt_field *field);

/* The type's traits, up to a NULL. */
typedef struct trait_words {
    const char *items[6];
} trait_words;

trait_words trait_words_of(const mt_type *type);

/* Room for 32 parameters with long names. */
typedef char signature[8192];

#endif
