#pragma once

#include "renderer/testing/measures.h"
#include "renderer/testing/test_run.h"

namespace shaderpack {

/// The warnings that fail a test that does not `allow` them.
inline const std::vector<Rule> failing_warnings = {Rule::NonFiniteValue, Rule::UndefinedOperation,
                                                   Rule::OutOfRange, Rule::UninitialisedRead,
                                                   Rule::GlError};

/// One number taken from a render.
struct Reading {
    std::string shot;     ///< A variant's name; empty for the test's own shot.
    std::string against;  ///< The other shot of a difference.
    Probe probe;
    vec4 region{0, 0, 1, 1};     ///< Left, top, right and bottom, as shares of the buffer.
    std::optional<dvec3> point;  ///< In the world; takes the place of `region`.
    int radius = 1;              ///< Pixels around `point`.
    Channel channel = Channel::Luma;
    Measure measure = Measure::Mean;
};

struct Expectation {
    std::string position;  ///< "tests/sky.toml:12".
    Reading reading;
    std::optional<Reading> minus;
    std::optional<Reading> divided_by;
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
};

struct PictureTest {
    std::string file;
    std::string name;
    std::string position;
    std::map<std::string, Shot> shots;  ///< By variant; the empty name is the test's own.
    std::vector<Expectation> expectations;
    std::string image;  ///< The stored picture, from the pack's root; may be empty.
    Probe image_probe;
    double tolerance = 0.01;
    double outliers = 0.01;
    std::vector<Rule> failing_rules = failing_warnings;
};

/// docs/testing.md describes the file. Throws a `Failure` that names the line.
std::vector<PictureTest> read_picture_tests(const std::string& file, const TestOptions& options);

TestResult run_picture_test(Studio& studio, const PictureTest& test, const TestOptions& options);

}  // namespace shaderpack
