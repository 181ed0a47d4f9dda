// A recount as a contestant would write it: getline and unordered_map. It validates nothing.
#include <fstream>
#include <iostream>
#include <string>
#include <unordered_map>

int main(int, char **arguments) {
    std::ifstream file(arguments[1]);
    std::unordered_map<std::string, bool> voted;
    long votes[4] = {}, total = 0;
    for (std::string line, key; std::getline(file, line);) {
        size_t colon = line.find(':');
        key = line[0] == '+' ? "" : line[0] == '0' || line[0] == '(' ? "98" : "9821";
        for (size_t at = line[0] == '0'; at < colon; at++)
            if (line[at] >= '0' && line[at] <= '9') key += line[at];
        bool &has_voted = voted[key];
        if (!has_voted && line.size() == colon + 2 && line.back() >= '1' && line.back() <= '4') {
            has_voted = true;
            votes[line.back() - '1']++;
            total++;
        }
    }
    for (long count : votes) std::cout << (total ? 100 * count / total : 0) << "%\n";
    std::cout << "Participants:" << voted.size() << '\n';
}
