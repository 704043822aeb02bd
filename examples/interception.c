/* Proxies and mocks: cc interception.c $(pkg-config --cflags --libs mortise) */
#include <mortise/mortise.h>
#include <mortise/plugin.h>
#include <string.h>

#define account_METHODS                                   \
    MT_METHOD(MT_FALLIBLE(void), withdraw, (int, amount)) \
    MT_METHOD(int, balance)
MT_INTERFACE(account, "org.example.account", 1);

MT_STRUCT(wallet, (int, coins));
static int wallet_balance(const wallet *self) { return self->coins; }
static bool wallet_withdraw(wallet *self, int amount, mt_error *error)
{
    if (amount > self->coins) return mt_fail(error, MT_ERROR_USER, "only %d left", self->coins);
    self->coins -= amount;
    return true;
}
MT_IMPL(wallet, account);

/* Sees every call, changes some, and passes them on. */
static bool add_fee(mt_invocation *call, void *fee)
{
    printf("%s(", call->method->name);
    for (size_t i = 0; i < call->arguments.count; i++)
        mt_any_print(stdout, call->arguments.items[i], MT_FORMAT_TEXT);
    printf(")\n");
    if (strcmp(call->method->name, "withdraw") == 0)
        *(int *)call->arguments.items[0].data += *(int *)fee;
    return mt_proceed(call);
}

/* Answers by itself. */
static bool pretend(mt_invocation *call, void *unused)
{
    (void)unused;
    if (strcmp(call->method->name, "balance") == 0)
        return mt_any_set(call->result, "", MT_ANY(1000), call->error);
    return mt_fail(call->error, MT_ERROR_USER, "the bank is closed");
}

static void spend(account money)
{
    mt_error error;
    if (!account_withdraw(money, 30, &error)) printf("refused: %s\n", error.message);
    printf("left: %d\n", account_balance(money));
}

int main(void)
{
    mt_error error;
    wallet real = {100};
    int fee = 2;
    account watched = {0};
    account fake = {0};
    mt_host *host = mt_host_new(&error);
    bool ready =
        host &&
        mt_proxy(host, mt_coerce(wallet, account, &real), add_fee, &fee, &watched, &error) &&
        mt_mock(host, account, pretend, NULL, &fake, &error);
    if (ready) {
        spend(watched);
        spend(fake);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    mt_drop(watched);
    mt_drop(fake);
    mt_host_free(host);
    return !ready;
}
