#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>

#include "compiler/source/text.h"
#include "tests/support/catch.h"
#include "tests/support/test_pack.h"
#include "validator/check.h"
#include "validator/program_checker.h"

namespace shaderpack::testing {
namespace {

/// Writes packs that compile at their defaults and whose options are likely to interact.
class RandomPack {
public:
    explicit RandomPack(unsigned seed) : random_(seed) {
        for (int attempt = 0; attempt < 45; ++attempt) {
            std::vector<std::string>& part = parts_[pick(parts_.size())];
            const auto position = part.begin() + static_cast<std::ptrdiff_t>(pick(part.size() + 1));
            const auto added = part.insert(position, guarded(snippet(&part - parts_.data())));
            const auto pack = load(files());
            // Nearly all that one option breaks is thrown out, or it would hide what only two do.
            const bool is_sound =
                errors(*pack, {}).empty() &&
                (pick(12) == 0 ||
                 std::all_of(changes().begin(), changes().end(), [&](const std::string& change) {
                     return errors(*pack, {change}).empty();
                 }));
            if (!is_sound) part.erase(added);
            checker_.end_group();
        }
    }

    Files files() const {
        const std::string options =
            "#define A\n//#define B\n//#define C\n#define D\n#define N 2 // [0 1 2 3]\n#define M 1 "
            "// [-1 1 2 4]\n#define F 1.5 // [1 1.5 2.5]\n"
            "#ifdef A\n#endif\n#ifdef B\n#endif\n#ifdef C\n#endif\n#ifdef D\n#endif\n";
        return {{"final.vsh", plain_vertex},
                {"guarded.glsl", "#ifndef GUARD\n#define GUARD\nfloat guarded;\n#endif\n"},
                {"final.fsh", "#version 330\n" + options + join(parts_[0], "") +
                                  "float helper(int i) {\n" + join(parts_[1], "") +
                                  "}\nvoid main() {\nint i = 0;\nfloat sum = helper(i);\n" +
                                  join(parts_[2], "") + "switch (i) {\ncase 9: break;\n" +
                                  join(parts_[3], "") + "}\n}\n"}};
    }

    static const Lines& changes() {
        static const Lines all = {"A=false", "B=true", "C=true", "D=false", "N=0", "N=1",
                                  "N=3",     "M=-1",   "M=2",    "M=4",     "F=1", "F=2.5"};
        return all;
    }

    /// By checking exactly these settings. Each is its rule and line, then its message if asked.
    std::set<std::string> errors(const Pack& pack, const Lines& assignments,
                                 bool with_messages = false) {
        const Plan plan =
            make_plan(pack, {.assignments = assignments, .dimensions = {"overworld"}});
        const Configuration& configuration = plan.setups[0].configuration;
        std::set<std::string> found;
        const CheckedProgram checked = checker_.check(configuration, configuration.settings,
                                                      plan.setups[0].folders.at("").programs[0]);
        for (const Diagnostic& each : checked.result->diagnostics) {
            if (each.severity == Severity::Error)
                found.insert(fmt::format("{} {}{}", rule_name(each.rule), each.place.line,
                                         with_messages ? each.message.text() : ""));
        }
        return found;
    }

private:
    std::size_t pick(std::size_t count) { return random_() % count; }
    std::string one_of(const Lines& choices) { return choices[pick(choices.size())]; }

    std::string condition() {
        const std::string atom =
            one_of({"defined A", "!defined A", "defined B", "defined B", "defined C", "defined C",
                    "defined D", "!defined D", "N > 2", "N == 0", "N < 2", "M > 1", "M < 0",
                    "N + M > 6", "defined X", "!defined X", "Y > 2", "defined GUARD"});
        return pick(5) == 0 ? atom + one_of({" && ", " || "}) + condition() : atom;
    }

    std::string guarded(const std::string& text) {
        return pick(5) == 0 ? text + "\n"
                            : "#if " + condition() + "\n" +
                                  (pick(6) == 0 ? guarded(text) : text + "\n") + "#endif\n";
    }

    std::string snippet(std::ptrdiff_t part) {
        const std::string name = one_of({"a", "b", "c"});
        const std::string type = one_of({"float", "float", "int", "vec2"});
        const std::string size = one_of({"N", "N + M", "N - M", "M", "2", "k", "Y"});
        if (pick(6) == 0)
            return one_of({"#define X", "#undef X", "#define Y N", "#define Y M", "#undef Y"});
        if (part == 0) {
            return one_of({type + " " + name + ";", "const int k = " + size + ";",
                           "float list[" + size + "];", "#include \"guarded.glsl\"",
                           "float early = guarded;", "float f() { return float(" + name + "); }",
                           "float f(" + type + " x) { return 1.0; }", "float g() { return f(); }",
                           "layout(location = " + size + ") out vec4 " + name + "_out;"});
        }
        if (part == 3)
            return one_of({"case " + size + ": break;", "default: break;", "case 1: break;"});
        if (part == 1 && pick(3) == 0) return "return F;";
        return one_of({type + " " + name + ";", name + " = " + one_of({"a", "b", "c", "F"}) + ";",
                       "i += int(list[" + size + "]);", "i = F;", "f();", "g();",
                       "f(" + name + ");", "const int k = " + size + ";", "guarded++;",
                       "{ float local[" + size + "]; }", "if (i > 0)", "else i++;",
                       "if (i > 1) i--;"});
    }

    std::mt19937 random_;
    std::array<std::vector<std::string>, 4> parts_ = {
        {{}, {"#if defined A || defined D\nreturn 0.0;\n#endif\n"}, {}, {}}};
    ProofLog proofs_;
    ProgramChecker checker_{proofs_, true};
};

std::set<std::string> swept_errors(RandomPack& random, const Pack& pack, SweepDepth depth) {
    const Plan plan = make_plan(pack, {});
    const Plan* const plans[] = {&plan};
    std::set<std::string> found;
    for (const Finding& finding : check(plans, {.threads = 1, .sweep = depth}).findings) {
        if (finding.severity != Severity::Error) continue;
        const std::string error = fmt::format("{} {}", rule_name(finding.rule), finding.place.line);
        found.insert(error);

        // Its settings show it, and none of them can be left out.
        Lines settings;
        for (const auto& [name, value] : finding.when) settings.push_back(name + '=' + value);
        INFO(error << " when " << join(settings, " "));
        CHECK(random.errors(pack, settings, true).contains(error + finding.message.text()));
        for (const std::string& dropped : settings) {
            Lines fewer = settings;
            std::erase(fewer, dropped);
            CHECK_FALSE(random.errors(pack, fewer, true).contains(error + finding.message.text()));
        }
    }
    return found;
}

TEST_CASE("the sweep finds what trying every value and pair finds", "[sweep]") {
    const char* const more = std::getenv("SHADERPACK_RANDOM_PACKS");
    const auto packs =
        static_cast<unsigned>(more != nullptr ? parse_integer(more).value_or(0) : 25);
    std::size_t found_only_in_pairs = 0;
    for (unsigned seed = 0; seed < packs; ++seed) {
        RandomPack random(seed);
        const auto pack = load(random.files());
        INFO("seed " << seed << "\n" << random.files().at("final.fsh"));
        const std::set<std::string> by_values = swept_errors(random, *pack, SweepDepth::Values);
        const std::set<std::string> by_pairs = swept_errors(random, *pack, SweepDepth::Pairs);

        Lines sound;
        for (const std::string& change : RandomPack::changes()) {
            const std::set<std::string> errors = random.errors(*pack, {change});
            INFO(change);
            CHECK(std::includes(by_values.begin(), by_values.end(), errors.begin(), errors.end()));
            if (errors.empty()) sound.push_back(change);
        }
        for (const std::string& first : sound) {
            for (const std::string& second : sound) {
                if (first[0] >= second[0]) continue;
                for (const std::string& error : random.errors(*pack, {first, second})) {
                    INFO(first << " " << second << ": " << error);
                    CHECK(by_pairs.contains(error));
                    found_only_in_pairs += by_values.contains(error) ? 0 : 1;
                }
            }
        }
    }
    CHECK(found_only_in_pairs >= packs / 2);
}

}  // namespace
}  // namespace shaderpack::testing
