// Derby: cars knock a heavy ball about an arena. Start with game.h for the rules, and derby.h for what is shown.

#include "derby.h"

int main(int argc, char** argv) { return tactus::run<derby::Derby>(argc, argv); }
