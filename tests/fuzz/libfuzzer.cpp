#include <cstdlib>
#include <filesystem>

#include "compiler/pack/format_table.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "tests/fuzz/parsers.h"

namespace {

const shaderpack::testing::FuzzedParser* chosen_parser = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.

/// `PARSER` chooses the parser. Its sample joins the folder of inputs, the first argument.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    using namespace shaderpack;
    const char* name = std::getenv("PARSER");
    chosen_parser = find_named(testing::fuzzed_parsers(), name != nullptr ? name : "");
    if (chosen_parser == nullptr || *count < 2) {
        for (const auto& parser : testing::fuzzed_parsers())
            fmt::print(stderr, "usage: PARSER={} shaderpack_fuzz FOLDER|FILE\n", parser.name);
        std::exit(2);
    }
    const std::filesystem::path inputs = (*arguments)[1];
    if (!is_regular_file(inputs)) write_file(inputs / "sample", chosen_parser->sample);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        chosen_parser->accepts({data, size});
    } catch (const shaderpack::Failure&) {
        return 0;
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming)
