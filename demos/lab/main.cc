// Three ways to make a simulation diverge, and how each is mended. docs/finding-divergence.md walks through them.
// The game in yard.h has three bugs of another kind, for --explore to find.
//
//     lab --headless --steps 600 --check-determinism --fault unsaved-state
//     lab --explore 2000000 --bug wall-jump --record bug.tactus

#include "lab.h"

int main(int argc, char** argv) { return tactus::run<lab::Lab>(argc, argv); }
