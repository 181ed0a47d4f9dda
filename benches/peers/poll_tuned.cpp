// The fastest recount that we can write on one thread: block reads, integer keys, and open
// addressing with prefetch. It validates nothing.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

// A slot is the sender's key, and in its lowest bit whether they have voted.
static std::vector<uint64_t> slots(1 << 16);
static int shift = 48;
static uint64_t participants, votes[5];

static size_t home(uint64_t key) { return key * 0x9E3779B97F4A7C15 >> shift; }

static uint64_t &find(uint64_t key) {
    size_t at = home(key);
    while (slots[at] && slots[at] >> 1 != key) at = (at + 1) & (slots.size() - 1);
    return slots[at];
}

static void grow() {
    std::vector<uint64_t> old(slots.size() * 2);
    old.swap(slots);
    shift--;
    for (uint64_t slot : old)
        if (slot) find(slot >> 1) = slot;
}

// A message is its key and, in the lowest three bits, its choice or 0.
static void count(uint64_t message) {
    if (!message) return;
    uint64_t &slot = find(message >> 3), choice = message & 7;
    participants += !slot;
    votes[slot & 1 ? 0 : choice]++;
    slot |= message >> 3 << 1 | (choice != 0);
    if (participants * 8 > slots.size() * 5) grow();
}

int main(int, char **arguments) {
    FILE *file = fopen(arguments[1], "rb");
    if (!file) return 2;
    uint64_t ten[16] = {1}, waiting[32] = {}, seen = 0;
    for (int power = 1; power < 16; power++) ten[power] = ten[power - 1] * 10;
    static char block[1 << 18];
    size_t held = 0;
    while (size_t got = fread(block + held, 1, sizeof block - held, file)) {
        char *at = block, *full = block + held + got, *end = (char *)memrchr(block, '\n', full - block) + 1;
        while (at < end) {
            char first = *at;
            uint64_t key = 0, digits = 0;
            for (; *at != ':'; at++)
                if (unsigned digit = *at - '0'; digit < 10) key = key * 10 + digit, digits++;
            if (first == '0') key += 98 * ten[digits - 1];
            else if (first == '(') key += 98 * ten[digits];
            else if (first != '+') key += 9821 * ten[digits];
            unsigned choice = at[1] - '0';
            if (choice > 4 || at[2] != '\n') choice = 0;
            while (*at++ != '\n') {}
            // Each message waits its turn while its slot is fetched.
            __builtin_prefetch(&slots[home(key)]);
            count(waiting[seen % 32]);
            waiting[seen++ % 32] = key << 3 | choice;
        }
        memmove(block, end, held = full - end);
    }
    for (int left = 0; left < 32; left++) count(waiting[seen++ % 32]);
    uint64_t total = votes[1] + votes[2] + votes[3] + votes[4];
    for (int choice = 1; choice <= 4; choice++) printf("%lu%%\n", total ? 100 * votes[choice] / total : 0);
    printf("Participants:%lu\n", participants);
}
