// Chain mail as a contestant would write it: streams, and one search for each message.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main(int, char **arguments) {
    std::ios::sync_with_stdio(false);
    std::ifstream in(arguments[1]);
    for (int people; in >> people && people;) {
        std::vector<std::vector<int>> friends(people + 1);
        for (int person = 1; person <= people; person++)
            for (int other; in >> other && other;) friends[person].push_back(other);
        std::vector<std::string> acquired(people + 1);
        std::vector<char> reached;
        std::vector<int> queue;
        std::string attributes[3], name;
        for (int origin, low, high; in >> origin && origin;) {
            in >> low >> high >> attributes[0] >> attributes[1] >> attributes[2];
            reached.assign(people + 1, false);
            queue.assign(1, origin);
            reached[origin] = true;
            for (size_t next = 0; next < queue.size(); next++)
                for (int other : friends[queue[next]])
                    if (!reached[other]) reached[other] = true, queue.push_back(other);
            for (int person = 1; person <= people; person++) {
                int t = reached[person] ? friends[person].size() : 0;
                acquired[person] += attributes[(t >= low) + (t >= high)];
                acquired[person] += ' ';
            }
        }
        for (int person = 1; person <= people; person++) {
            in >> name;
            std::cout << name << ": " << acquired[person] << '\n';
        }
    }
}
