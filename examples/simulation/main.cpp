#include "pendulum.h"

int main() {
    double angles[pendulums], speeds[pendulums] = {};
    for (int at = 0; at < pendulums; at++) angles[at] = 0.01 * at;
    for (int step = 0; step < steps; step++)
        for (int at = 0; at < pendulums; at++) advance(angles[at], speeds[at], step);
    print_hash(angles);
}
