#include <stdbool.h>
#include <stdint.h>
#define LIMIT 1000
typedef uint16_t cents;
enum plan { FREE, PAID };
struct line { cents price; bool is_gift; };

static bool is_fair(cents fee) { return fee <= LIMIT; }

// @isl:requires line.price <= LIMIT && plan == PAID
// @isl:ensures is_fair(result)
cents fee(struct line line, enum plan plan) { return line.price / 2; }
