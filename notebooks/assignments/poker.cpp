// Assignment 1 in C++: poker probabilities.
//
// Deal a million hands of five cards, each from a freshly shuffled deck. Count the hands of each
// kind, and print a table of the ten probabilities.
//
// A card is two characters, a rank and then a suit, so "Td" is the ten of diamonds. A hand is five
// cards in any order. Aces are high: T-J-Q-K-A is a straight, and A-2-3-4-5 is not.
//
// Replace each "throw NotStarted();" with your code, from the top down.
//
//     g++ -std=c++17 -O2 -o poker poker.cpp
//     ./poker 1000000                         runs your program
//     workbook check poker --run "./poker"    says which milestones are done, and what is wrong

#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Cards = std::vector<std::string>;
using Counts = std::vector<long>;  // one count for each of KINDS, in that order
struct NotStarted {};

const std::string RANKS = "23456789TJQKA";
const std::string SUITS = "cdhs";
const std::vector<std::string> KINDS = {
    "Royal flush", "Straight flush",  "Four of a kind", "Full house", "Flush",
    "Straight",    "Three of a kind", "Two pair",       "One pair",   "Other"};

// A random whole number from low to high, both included.
int random_between(int low, int high) {
    static std::mt19937 generator(1);  // Another seed deals other hands.
    return std::uniform_int_distribution<int>(low, high)(generator);
}

// Milestone 1. Return the 52 cards.
Cards make_deck() {
    throw NotStarted();
}

// Milestone 2. Put any number of cards in a random order. Every order is equally likely.
void shuffle(Cards& cards) {
    throw NotStarted();
}

// Milestone 3. Return a hand from a full, freshly shuffled deck.
Cards deal() {
    throw NotStarted();
}

// Milestone 4. Return the first of KINDS that the hand is.
std::string classify(const Cards& hand) {
    throw NotStarted();
}

// Milestone 5. Deal n hands, and count how many there were of each kind.
Counts count_hands(long n) {
    throw NotStarted();
}

// Milestone 6. Return a line for each of the ten KINDS, with its name and its probability.
// Give enough decimal places to show two digits of a royal flush's 0.0000015.
std::vector<std::string> report(const Counts& counts) {
    throw NotStarted();
}

// ---- The rest is written for you. It lets workbook check call the functions above. ----

template <typename Item>
std::vector<Item> read_all(std::istream& words) {
    std::vector<Item> items;
    for (Item item; words >> item;) items.push_back(item);
    return items;
}

template <typename Item>
std::string joined(const std::vector<Item>& items, const std::string& gap = " ") {
    std::ostringstream line;
    for (const Item& item : items) line << item << gap;
    return line.str();
}

// The answer to a request such as "classify As Ks Qs Js Ts".
std::string answer(const std::string& request) {
    std::istringstream words(request);
    std::string name;
    words >> name;
    if (name == "make_deck") return joined(make_deck());
    if (name == "shuffle") {
        Cards cards = read_all<std::string>(words);
        shuffle(cards);
        return joined(cards);
    }
    if (name == "deal") return joined(deal());
    if (name == "classify") return classify(read_all<std::string>(words));
    if (name == "count_hands") return joined(count_hands(read_all<long>(words).at(0)));
    if (name == "report") return joined(report(read_all<long>(words)), ";");
    throw NotStarted();
}

int main(int argc, char* argv[]) {
    if (argc > 1) {
        try {
            long hands = std::stol(argv[1]);
            std::cout << "Dealing " << hands << " hands\n";
            std::cout << joined(report(count_hands(hands)), "\n");
        } catch (NotStarted) {
            std::cout << "Some milestones are not started yet.\n";
        }
        return 0;
    }
    for (std::string request; std::getline(std::cin, request);) {
        try {
            std::cout << answer(request) << std::endl;  // endl sends the line at once
        } catch (NotStarted) {
            std::cout << "?" << std::endl;
        }
    }
}
