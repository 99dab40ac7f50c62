#include "tests/app/probe.h"

int main(int argc, char** argv) { return tactus::run<tactus::test::Probe>(argc, argv); }
