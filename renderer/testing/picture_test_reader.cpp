#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_reader.h"
#include "renderer/scene/toml_fields.h"
#include "renderer/testing/picture_tests.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

constexpr ivec2 default_size(320, 180);

/// An option's value as the pack spells it.
std::string value_text(const toml::node& value) {
    if (const auto text = value.value_exact<std::string>()) return *text;
    if (const auto flag = value.value_exact<bool>()) return *flag ? "true" : "false";
    if (const auto number = value.value<double>()) return fmt::format("{}", *number);
    throw Failure("{}: an option's value is a number, true, false or text in quotes",
                  position_of(value));
}

void read_scene(Scene& scene, const toml::table& table, const SceneFolders& folders) {
    const toml::table* changes = table["scene"].as_table();
    const toml::table& owner = changes != nullptr ? *changes : table;
    if (const auto name =
            read_value<std::string>(owner, changes != nullptr ? "extends" : "scene")) {
        try {
            scene = load_scene(*name, folders);
        } catch (const Failure& failure) {
            throw Failure("{}: {}", position_of(*table.get("scene")), failure.what());
        }
    }
    if (changes != nullptr) apply_scene_table(scene, *changes, folders);
}

/// The keys that a file, a test and a variant share. Each changes the shot of the one around it.
Shot read_shot(Shot shot, const toml::table& table, const SceneFolders& folders) {
    read_scene(shot.scene, table, folders);
    if (const auto size = read_numbers(table, "size", 2, 2); !size.empty()) {
        shot.request.size = glm::clamp(glm::dvec2(size[0], size[1]), 0.0, 1e6);
    }
    if (const auto profile = read_value<std::string>(table, "profile"))
        shot.selection.profiles = {*profile};
    for (const auto& [name, value] : read_table(table, "set")) {
        shot.selection.assignments.push_back(fmt::format("{}={}", name.str(), value_text(value)));
    }
    if (table.contains("mods")) shot.mods.clear();
    for (const std::string& mod : read_strings(table, "mods")) shot.mods.push_back(parse_mod(mod));
    if (table.contains("iris") || table.contains("mc")) {
        shot.iris = read_value<std::string>(table, "iris").value_or("");
        shot.minecraft = read_value<std::string>(table, "mc").value_or("");
        try {
            load_target("iris").choose_versions(shot.iris, shot.minecraft);
        } catch (const Failure& failure) {
            throw Failure("{}: {}", position_of(*table.get(shot.iris.empty() ? "mc" : "iris")),
                          failure.what());
        }
    }
    return shot;
}

/// For a table that holds nothing else: a variant, or an included file.
Shot read_whole_shot(const Shot& around, const toml::table& table, const SceneFolders& folders) {
    allow_keys(table, {"scene", "size", "profile", "set", "mods", "iris", "mc"});
    return read_shot(around, table, folders);
}

void read_shot_name(std::string& name, const toml::table& table, std::string_view key,
                    const PictureTest& test) {
    read_into(name, table, key);
    if (!test.shots.contains(name)) {
        throw Failure("{}: the test has no variant `{}`", position_of(*table.get(key)), name);
    }
}

Reading read_reading(Reading reading, const toml::table& table, const PictureTest& test) {
    read_shot_name(reading.shot, table, "in", test);
    read_shot_name(reading.against, table, "against", test);
    read_into(reading.probe.buffer, table, "buffer");
    read_into(reading.probe.after, table, "after");
    if (const auto box = read_numbers(table, "region", 4, 4); !box.empty()) {
        refuse_keys(table, {"at", "radius"}, "cannot go with `region`");
        reading.region = {box[0], box[1], box[2], box[3]};
        reading.point.reset();
        if (glm::clamp(reading.region, 0.0F, 1.0F) != reading.region || box[0] >= box[2] ||
            box[1] >= box[3]) {
            throw Failure("{}: `region` is [left, top, right, bottom], each from 0 to 1",
                          position_of(table));
        }
    }
    if (const auto at = read_numbers(table, "at", 3, 3); !at.empty())
        reading.point = {at[0], at[1], at[2]};
    read_into(reading.radius, table, "radius", 0, max_image_side);
    if (const auto index = read_choice(table, "channel", channel_names))
        reading.channel = static_cast<Channel>(*index);
    if (const auto index = read_choice(table, "measure", measure_names))
        reading.measure = static_cast<Measure>(*index);

    if (compares_shots(reading.measure) && reading.shot == reading.against) {
        throw Failure("{}: name the variant to compare with in `against`", position_of(table));
    }
    if (compares_frames(reading.measure) && reading.probe.buffer != screen_name) {
        throw Failure("{}: only the screen can be followed over frames", position_of(table));
    }
    return reading;
}

Expectation read_expectation(const toml::table& table, const PictureTest& test) {
    allow_keys(table, {"in", "against", "buffer", "after", "region", "at", "radius", "channel",
                       "measure", "minus", "divided_by", "above", "below", "near", "within"});
    Expectation expectation{position_of(table),
                            read_reading({.probe = test.image_probe}, table, test)};
    const auto read_other = [&](std::string_view key) -> std::optional<Reading> {
        if (!table.contains(key)) return std::nullopt;
        const toml::table& other = read_table(table, key);
        allow_keys(other, {"in", "against", "buffer", "after", "region", "at", "radius", "channel",
                           "measure"});
        return read_reading(expectation.reading, other, test);
    };
    expectation.minus = read_other("minus");
    expectation.divided_by = read_other("divided_by");
    if (const auto near = read_value<double>(table, "near")) {
        require_keys(table, {"within"});
        const double within = read_value<double>(table, "within").value_or(0);
        expectation.least = *near - within;
        expectation.most = *near + within;
        refuse_keys(table, {"above", "below"}, "cannot go with `near`");
    } else {
        refuse_keys(table, {"within"}, "needs `near`");
    }
    read_into(expectation.least, table, "above");
    read_into(expectation.most, table, "below");
    if (std::isinf(expectation.least) && std::isinf(expectation.most)) {
        throw Failure("{}: give `above`, `below`, or `near` and `within`", expectation.position);
    }
    return expectation;
}

/// `--update` writes there, so it has to be a PNG inside the tests' folder.
std::string read_image_path(const toml::table& table, const std::string& file) {
    const auto written = read_value<std::string>(table, "image");
    if (!written) return {};
    std::string path =
        (fs::path(file).parent_path() / *written).lexically_normal().generic_string();
    if (!path.starts_with("tests/") || !to_lower(path).ends_with(".png")) {
        throw Failure("{}: `image` must be a .png file inside the `tests` folder",
                      position_of(*table.get("image")));
    }
    return path;
}

PictureTest read_test(const toml::table& table, const std::string& file, const Shot& base,
                      const SceneFolders& folders) {
    allow_keys(table, {"name", "scene", "size", "profile", "set", "mods", "iris", "mc", "variants",
                       "buffer", "after", "image", "tolerance", "outliers", "allow", "expect"});
    require_keys(table, {"name"});
    PictureTest test{.file = file, .position = position_of(table)};
    read_into(test.name, table, "name");
    test.shots[""] = read_shot(base, table, folders);
    const toml::table& variants = read_table(table, "variants");
    for (const auto& entry : variants) {
        const std::string name(entry.first.str());
        test.shots[name] = read_whole_shot(test.shots[""], read_table(variants, name), folders);
    }
    test.image = read_image_path(table, file);
    read_into(test.image_probe.buffer, table, "buffer");
    read_into(test.image_probe.after, table, "after");
    read_into(test.tolerance, table, "tolerance", 0, 1);
    read_into(test.outliers, table, "outliers", 0, 1);
    for (const std::string& name : read_strings(table, "allow")) {
        const std::optional<Rule> rule = parse_rule(name);
        if (!rule || !contains(failing_warnings, *rule)) {
            std::vector<std::string> allowed;
            for (const Rule each : failing_warnings) add_once(allowed, rule_name(each));
            throw Failure("{}: `{}` fails no test; `allow` takes {}",
                          position_of(*table.get("allow")), name, list_in_words(allowed));
        }
        std::erase(test.failing_rules, *rule);
    }
    for (const toml::table* expect : read_tables(table, "expect")) {
        test.expectations.push_back(read_expectation(*expect, test));
    }
    return test;
}

}  // namespace

std::vector<PictureTest> read_picture_tests(const std::string& file, const TestOptions& options) {
    const fs::path path = options.pack_root / file;
    const toml::table table = parse_toml(read_text_file(path), file);
    allow_keys(table, {"include", "scene", "size", "profile", "set", "mods", "iris", "mc", "test"});
    const SceneFolders folders{path.parent_path(), options.pack_root / "scenes",
                               &options.base.scene};
    Shot base = options.base;
    base.scene = load_scene(folders.usual_scene(), folders);
    base.request.size = default_size;
    if (const auto shared = read_value<std::string>(table, "include")) {
        const fs::path other = (fs::path(file).parent_path() / *shared).lexically_normal();
        const fs::path on_disk = options.pack_root / other;
        if (!fs::is_regular_file(on_disk))
            throw Failure("{}: {} does not exist", position_of(*table.get("include")),
                          other.generic_string());
        base = read_whole_shot(base, parse_toml(read_text_file(on_disk), other.generic_string()),
                               {on_disk.parent_path(), folders.named, folders.start});
    }
    base = read_shot(base, table, folders);

    std::vector<PictureTest> tests;
    for (const toml::table* test : read_tables(table, "test"))
        tests.push_back(read_test(*test, file, base, folders));
    if (tests.empty())
        throw Failure("{} has no [[test]]; scenes belong in a folder called `scenes`", file);
    return tests;
}

}  // namespace shaderpack
