#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"
#include "validator/report/json.h"

namespace shaderpack::testing {
namespace {

const std::string undeclared_fog = "#version 330\nvoid main() {\n    fog;\n}\n";

/// A pack, and checks of it.
class BaselinedPack : public TemporaryFolder {
public:
    explicit BaselinedPack(const Files& files) : TemporaryFolder(with_vertex_stages(files)) {}

    ToolRun check(Lines flags = {}) const {
        flags.insert(flags.begin(), {"check", path()});
        return run(flags);
    }
    void replace(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = read_file(*this / ("shaders/" + file));
        write_file(*this / ("shaders/" + file), text.replace(text.find(from), from.size(), to));
    }
    Json stored() const { return Json::parse(read_file(*this / "shaderpack-baseline.json")); }
    /// As release 0.1.0 would have written it.
    void store_as_version_1() const {
        Json baseline = stored();
        baseline["shaderpack_baseline"] = 1;
        for (Json& entry : baseline["findings"])
            entry = {{"file", entry["file"]},
                     {"rule", entry["rule"]},
                     {"message", entry["message"]},
                     {"code", entry["code"]}};
        write_file(*this / "shaderpack-baseline.json", baseline.dump());
    }
};

const Files rare_fault = {{"final.fsh", R"(#version 330
//#define RARE
//#define OTHER
#ifdef OTHER
const int other = 1;
#endif
out vec4 c;
void main() {
    c = vec4(1.0);
#ifdef RARE
    c *= tint;
#endif
}
)"}};

TEST_CASE("a baseline hides old findings after lines move, and no new ones", "[policy]") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", undeclared_fog}, {"shaders.properties", "sunn = false"}}));
    REQUIRE(run({"check", pack.path()}).status == 1);
    REQUIRE(run({"check", pack.path(), "--write-baseline"}).status == 0);

    write_file(pack / "shaders/final.fsh",
               "#version 330\r\n\r\n// moved\r\nvoid main() {\r\n\tfog + 1;\r\n}\r\n");
    const ToolRun moved = run({"check", pack.path()});
    CHECK(moved.status == 0);
    CHECK(moved.out.starts_with("not shown: 2 in the baseline\n"));
    CHECK(has_text(run({"check", pack.path(), "--format", "json"}).out, R"("baselined": 2)"));
    CHECK(run({"check", pack.path(), "--no-baseline"}).status == 1);

    write_file(pack / "shaders/final.fsh", "#version 330\nvoid main() {\n    haze;\n}\n");
    CHECK(run({"check", pack.path()}).status == 1);
}

TEST_CASE("a second copy of a fault in the baseline is new", "[policy]") {
    const std::string old_line = "screen.a = [gone]\n";
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", plain_fragment}, {"shaders.properties", "screen = [a]\n" + old_line}}));
    const std::string baseline = pack / "old.json";
    REQUIRE(run({"check", pack.path(), "--write-baseline", "--baseline", baseline}).status == 0);
    write_file(pack / "shaders/shaders.properties", "screen = [a] [gone]\n" + old_line);
    const ToolRun result = run({"check", pack.path(), "--baseline", baseline});
    CHECK(has_text(result.out, "shaders.properties:1:"));
    CHECK(has_text(result.out, "1 in the baseline\n0 errors, 1 warning"));
}

TEST_CASE("a baseline still matches a message that a release has reworded", "[policy]") {
    const auto status_with = [](const std::string& message) {
        const TemporaryFolder pack(with_vertex_stages(
            {{"final.fsh", undeclared_fog},
             {"/shaderpack-baseline.json",
              R"({"shaderpack_baseline": 1, "findings": [{"file": "shaders/final.fsh",
                  "rule": "undeclared-name", "code": "fog;", "message": ")" +
                  message + "\"}]}"}}));
        return run({"check", pack.path()}).status;
    };
    CHECK(status_with("nothing declares `fog`") == 0);
    CHECK(status_with("nothing declares `haze`") == 1);
    CHECK(status_with("nothing declares `foggy`") == 1);
}

TEST_CASE("a newer release's baseline is refused with advice, and kept", "[policy]") {
    const std::string newer = R"({"shaderpack_baseline": 3, "accepted": {}})";
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", plain_fragment}, {"/shaderpack-baseline.json", newer}}));
    for (const ToolRun& result :
         {run({"check", pack.path()}), run({"check", pack.path(), "--write-baseline"})}) {
        CHECK(result.status == 2);
        CHECK(has_text(result.err,
                       "version 3, and this tool reads versions 1 to 2; update shaderpack"));
    }
    CHECK(read_file(pack / "shaderpack-baseline.json") == newer);
}

TEST_CASE("a file that is not a known baseline is refused and kept", "[policy]") {
    const TemporaryFolder pack(with_vertex_stages({{"final.fsh", plain_fragment}}));
    const std::string file = pack / "other.json";
    CHECK(run({"check", pack.path(), "--baseline", file}).status == 2);
    for (const char* text : {"notes", "[]", R"({"shaderpack_baseline": 3, "findings": []})",
                             R"({"shaderpack_baseline": 1, "findings": [{"file": 3}]})"}) {
        write_file(file, text);
        const ToolRun result = run({"check", pack.path(), "--baseline", file, "--write-baseline"});
        CHECK(result.status == 2);
        CHECK(has_text(result.err, "other.json"));
        CHECK(read_file(file) == text);
    }
}

TEST_CASE("an entry for a rare fault does not excuse a new one of the same name", "[policy]") {
    const BaselinedPack pack(rare_fault);
    REQUIRE(pack.check({"--sweep", "--write-baseline"}).status == 0);
    if (GENERATE(false, true)) pack.store_as_version_1();
    const Lines depth = GENERATE(Lines{}, Lines{"--sweep"}, Lines{"--set", "RARE=true"});
    CHECK(pack.check(depth).status == 0);
    pack.replace("final.fsh", "vec4(1.0)", "vec4(tint)");
    CHECK(pack.check(depth).status == 1);
}

TEST_CASE("an old error that reaches more players is new", "[policy]") {
    const BaselinedPack pack(rare_fault);
    REQUIRE(pack.check({"--sweep", "--write-baseline"}).status == 0);
    SECTION("at the defaults") {
        pack.replace("final.fsh", "//#define RARE", "#define RARE");
    }
    SECTION("in a profile") {
        write_file(pack / "profiles/high.toml", "options.RARE = true");
    }
    SECTION("under another option") {
        pack.replace("final.fsh", "#ifdef RARE", "#ifdef OTHER");
    }
    SECTION("as a copy of its line") {
        pack.replace("final.fsh", "c = vec4(1.0);", "c *= tint;");
    }
    SECTION("in place of the old one") {
        pack.replace("final.fsh", "c *= tint;", "");
        pack.replace("final.fsh", "out vec4 c;",
                     "out vec4 c;\n#ifdef RARE\nint a;\nfloat b = tint;\nint d;\n#endif");
    }
    CHECK(pack.check({"--sweep"}).status == 1);
}

TEST_CASE("an error of one target or dimension is new in another", "[policy]") {
    const BaselinedPack pack(Files{
        {"world0/final.fsh", "#version 330\n#include \"/lib.glsl\"\n"},
        {"world1/final.fsh", "#version 330\n#define BAD\n#include \"/lib.glsl\"\n"},
        {"lib.glsl",
         "void main() {\n#if defined BAD && defined MC_GL_VENDOR_NVIDIA\nfog;\n#endif\n}\n"}});
    const Lines both = {"--target", "iris", "--target", "iris-nvidia"};
    REQUIRE(
        pack.check({"--target", "iris", "--target", "iris-nvidia", "--write-baseline"}).status ==
        0);
    CHECK(pack.check({"--target", "iris-nvidia", "--dimension", "end"}).status == 0);
    pack.replace("lib.glsl", GENERATE("defined BAD &&", "&& defined MC_GL_VENDOR_NVIDIA"), "");
    CHECK(pack.check(both).status == 1);
}

TEST_CASE("a shallow run keeps what it cannot see, and a deep one drops what is mended",
          "[policy]") {
    const BaselinedPack pack(rare_fault);
    CHECK(has_text(pack.check({"--sweep", "--write-baseline"}).out,
                   "added: shaders/final.fsh: `tint` is not declared [undeclared-name]\n"));
    const Json deep = pack.stored();
    for (Lines flags : {Lines{}, Lines{"--sweep", "--target", "iris-amd", "--set", "OTHER=true"},
                        Lines{"--set", "RARE=true"}}) {
        flags.emplace_back("--write-baseline");
        CHECK(has_text(pack.check(flags).out, "0 added, 0 dropped"));
        CHECK(pack.stored() == deep);
    }

    pack.replace("final.fsh", "out vec4 c;", "out vec4 c; float tint = 1.0;");
    CHECK_FALSE(has_text(pack.check().out, "stale"));
    const ToolRun mended = pack.check({"--sweep"});
    CHECK(mended.status == 0);
    CHECK(has_text(mended.out, "stale: shaders/final.fsh: `tint` is not declared"));
    CHECK(
        Json::parse(pack.check({"--sweep", "--format", "json"}).out)["summary"]["baseline"]["stale"]
            .size() == 1);
    CHECK(has_text(pack.check({"--sweep", "--write-baseline"}).out, "0 added, 1 dropped"));
    CHECK(pack.stored()["findings"].empty());
}

TEST_CASE("an entry of version 1 stays until its line is gone", "[policy]") {
    const BaselinedPack pack(rare_fault);
    REQUIRE(pack.check({"--sweep", "--write-baseline"}).status == 0);
    pack.store_as_version_1();
    CHECK(has_text(pack.check({"--write-baseline"}).out, "0 dropped, 1 kept"));
    CHECK(pack.check({"--sweep"}).status == 0);
    pack.replace("final.fsh", "c *= tint;", "");
    CHECK(has_text(pack.check().out, "stale: "));
}

TEST_CASE("a new error that hides old findings does not make them stale", "[policy]") {
    const BaselinedPack pack(Files{
        {"final.fsh",
         "#version 330\nuniform float lost;\nout vec4 c;\nvoid main() { c = vec4(lost); }\n"}});
    REQUIRE(has_text(pack.check({"--write-baseline"}).out, "1 added"));
    pack.replace("final.fsh", "void main", "void ((");
    CHECK_FALSE(has_text(pack.check().out, "stale"));
}

TEST_CASE("mending part of a list does not make the rest new, and adding to it does", "[policy]") {
    const BaselinedPack pack(
        Files{{"final.fsh", plain_fragment},
              {"lang/en_us.lang", "option.ONE=1\noption.TWO=2\noption.THREE=3\n"}});
    REQUIRE(has_text(pack.check({"--write-baseline"}).out, "1 added"));
    if (GENERATE(false, true)) pack.store_as_version_1();
    for (const char* line : {"option.ONE=1\n", "option.THREE=3\n"}) {
        pack.replace("lang/en_us.lang", line, "");
        CHECK(pack.check().out.starts_with("not shown: 1 in the baseline\n0 errors"));
    }
    pack.replace("lang/en_us.lang", "=2", "=2\noption.FOUR=4");
    CHECK(has_text(pack.check().out, "[unused-label]"));
}

TEST_CASE("no wrong label waits unseen behind another", "[policy]") {
    const BaselinedPack pack(Files{
        {"final.fsh", plain_fragment + "#define DEPTH 1 // [-1 1]\n#define BRIGHTNESS 1 // [1 "
                                       "2]\nint sum = DEPTH + BRIGHTNESS;\n"},
        {"lang/en_us.lang",
         "value.DEPTH.-1.0=a\nvalue.DEPTH.1.0=b\noption.BRIGHTNES=c\noption.BRIGHTNES.comment="
         "d\n"}});
    REQUIRE(has_text(pack.check({"--write-baseline"}).out, "3 added"));
    pack.replace("lang/en_us.lang", "-1.0", "-1");
    pack.replace("lang/en_us.lang", "BRIGHTNES=", "BRIGHTNESS=");
    CHECK(has_text(pack.check().out, "0 errors, 0 warnings"));
}

}  // namespace
}  // namespace shaderpack::testing
