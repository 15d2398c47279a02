#include "renderer/save/nbt.h"

#include "renderer/save/save_limits.h"
#include "tests/renderer/save/save_writer.h"
#include "tests/support/containing.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("NBT gives each field by name and type", "[save]") {
    const std::string bytes = nbt_file({{"small", byte_tag(-3)},
                                        {"large", long_tag(-5'000'000'000)},
                                        {"place", list_tag({double_tag(1.5), double_tag(-2)})},
                                        {"cell", ints_tag({7, -8})},
                                        {"none", list_tag({})},
                                        {"inner", compound_tag({{"name", text_tag("x")}})}});
    const Nbt root = Nbt::parse(bytes);
    CHECK(root["small"].integer() == -3);
    CHECK(root["large"].integer() == -5'000'000'000);
    CHECK(root["place"].numbers() == std::vector{1.5, -2.0});
    CHECK(root["cell"].numbers() == std::vector{7.0, -8.0});
    CHECK(root["none"].numbers().empty());
    CHECK(root["inner"]["name"].text() == "x");
    CHECK_FALSE(root["inner"]["other"]);
    CHECK(root["small"].text().empty());
    for (std::size_t size = 0; size < bytes.size(); ++size)
        CHECK_THROWS(Nbt::parse(bytes.substr(0, size)));
}

TEST_CASE("NBT that is too deep, or claims more than it has, is refused", "[save]") {
    Tag nested = list_tag({});
    for (int depth = 2; depth < limits::nbt_nesting; ++depth) nested = list_tag({nested});
    CHECK_NOTHROW(Nbt::parse(nbt_file({{"", nested}})));
    CHECK_THROWS_WITH(Nbt::parse(nbt_file({{"", list_tag({nested})}})),
                      containing("limit of 512 levels"));
    for (const Tag& vast : {Tag{9, "\12\x7F\xFF\xFF\xFF"}, Tag{12, "\xFF\xFF\xFF\xFF"},
                            Tag{9, std::string("\0\x7F\xFF\xFF\xFF", 5)}})
        CHECK_THROWS(Nbt::parse(nbt_file({{"", vast}})));
}

TEST_CASE("each compression unpacks up to the limit, and notices damage", "[save]") {
    const auto compression = GENERATE(Compression::Gzip, Compression::Zlib, Compression::Lz4);
    Unpacker unpacker;
    const std::string bytes = std::string(2 * limits::mebibyte, 'a') + "end";
    std::string packed = compress(compression, bytes);
    CHECK((unpacker.unpack(compression, packed) == bytes));
    CHECK_THROWS_WITH(unpacker.unpack(compression, packed.substr(0, packed.size() - 1)),
                      containing("damaged"));
    // Only the checksum can tell.
    packed[packed.size() - (compression == Compression::Lz4    ? 22
                            : compression == Compression::Gzip ? 5
                                                               : 1)] ^= 1;
    CHECK_THROWS_WITH(unpacker.unpack(compression, packed), containing("damaged"));
    CHECK_THROWS_WITH(
        unpacker.unpack(compression,
                        compress(compression, std::string(limits::nbt_bytes + 1, 'a'))),
        containing("limit of 32 MiB"));
}

TEST_CASE("an LZ4 block has lz4-java's checksum", "[save]") {
    // XXH32 with its seed, from the reference library, less the top four bits.
    CHECK(lz4_checksum("Hello, world!") == 0x0FB1A2E3);
}

}  // namespace
}  // namespace shaderpack::testing
