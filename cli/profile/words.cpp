#include "cli/profile/report.h"
#include "compiler/source/text.h"

namespace shaderpack::profile_report {
namespace {

std::string with_noise(const Timing& timing) {
    return fmt::format("{} ± {}", in_milliseconds(timing.milliseconds),
                       in_milliseconds(timing.noise));
}

/// "-1.20 ms (-4.0%) ± 0.05 ms", or "none ± 0.05 ms".
std::string change_text(const Timing& change, double frame) {
    const std::string noise = " ± " + in_milliseconds(change.noise);
    if (change.milliseconds == 0) return "none" + noise;
    return with_sign(in_milliseconds(change.milliseconds)) +
           (frame > 0 ? " (" + with_sign(percentage(change.milliseconds, frame)) + ')' : "") +
           noise;
}

std::string picture_text(const PictureChange& change) {
    if (change.mean == 0) return "the same";
    return fmt::format("{}: {:.2f}% on average, {} of pixels plainly",
                       change.is_visible() ? "changes" : "hard to see", 100 * change.mean,
                       percentage(change.plain));
}

/// Pointers to the entries of a map, by one of their values, from the largest.
template <typename Map, typename Key>
auto largest_first(const Map& map, Key key, std::size_t most) {
    std::vector<const typename Map::value_type*> entries;
    entries.reserve(map.size());
    for (const auto& entry : map) entries.push_back(&entry);
    std::ranges::stable_sort(entries, std::greater(),
                             [&](const auto* entry) { return std::invoke(key, entry->second); });
    entries.resize(std::min(entries.size(), most));
    return entries;
}

std::string rounded(double count) {
    return count > 0 ? with_commas(std::llround(count)) : "";
}

Section passes_section(const FrameProfile& profile) {
    Section section{"Passes",
                    {},
                    {"<>>>>>", {{"pass", "share", "time", "noise", "pixels", "vertices"}}, {{1}}}};
    for (const PassProfile& pass : profile.passes) {
        section.table.add({pass.name, percentage(pass.milliseconds, profile.milliseconds),
                           in_milliseconds(pass.milliseconds), in_milliseconds(pass.noise),
                           rounded(pass.load.fragments), rounded(pass.load.vertices)},
                          {pass.milliseconds});
    }
    return section;
}

Section functions_section(const FrameProfile& profile, std::size_t rows) {
    Section section{
        "Functions",
        {},
        {"<>>><<", {{"function", "share", "own", "with inputs", "where", "called from"}}, {{1}}}};
    for (const auto* entry : largest_first(profile.functions, &FunctionProfile::time, SIZE_MAX)) {
        const auto& [name, function] = *entry;
        // Its pass already stands for it.
        if (name.name == "main" || section.table.rows.size() > rows) continue;
        std::vector<std::string> callers;
        for (const auto* caller : largest_first(function.callers, std::identity(), SIZE_MAX)) {
            const auto& [from, place] = caller->first;
            if (!callers.empty() && caller->second < 0.005 * function.time) break;
            callers.push_back(
                fmt::format("{} at {} ({:.0f}%)", from,
                            std::filesystem::path(place_text(place)).filename().string(),
                            100 * caller->second / function.time));
        }
        section.table.add({name.name, percentage(function.time, profile.milliseconds),
                           percentage(function.own_time, profile.milliseconds),
                           percentage(function.time + function.feeding_time, profile.milliseconds),
                           place_text(name.place), list_in_words(callers, 2)},
                          {function.time});
    }
    return section;
}

Section lines_section(const FrameProfile& profile, std::size_t rows) {
    Section section{"Lines", {}, {"<>><", {{"line", "own", "runs", "in"}}, {{1}}}};
    for (const auto* entry : largest_first(profile.lines, &LineProfile::own_time, rows)) {
        const auto& [place, line] = *entry;
        if (line.own_time == 0) break;
        section.table.add({place_text(place), percentage(line.own_time, profile.milliseconds),
                           rounded(line.runs), place.file.empty() ? "" : line.function},
                          {line.own_time});
    }
    return section;
}

Section waste_section(const Breakdown& breakdown, std::size_t rows) {
    Section section{"Waste"};
    for (const Waste& waste :
         std::span(breakdown.waste).first(std::min(rows, breakdown.waste.size()))) {
        section.paragraphs.push_back(fmt::format(
            "{} at {}: {}", percentage(waste.milliseconds, breakdown.profile.milliseconds),
            place_text(waste.lines.front()), waste_text(waste)));
    }
    if (breakdown.waste.size() > rows)
        section.paragraphs.push_back(fmt::format("And {} more.", breakdown.waste.size() - rows));
    if (breakdown.waste.empty()) section.paragraphs = {"None that comes to 0.2% of the frame."};
    return section;
}

Section opening(const Subject& subject, std::string headline) {
    Section section{"", {std::move(headline), subject.method()}};
    section.paragraphs.insert(section.paragraphs.end(), subject.notes.begin(), subject.notes.end());
    return section;
}

std::string title_of(const Subject& subject) {
    return fmt::format("{} in {} at {}x{}", subject.selection, subject.scene, subject.size.x,
                       subject.size.y);
}

Section trials_section(std::string title, const OptionCosts& costs, std::size_t rows,
                       const std::function<bool(const OptionTrial&)>& is_wanted) {
    Section section{std::move(title),
                    {},
                    {"<<<><", {{"option", "from", "to", "frame", "picture"}}, {{3, {}, true}}}};
    std::vector<const Option*> listed;
    for (const OptionTrial& trial : costs.trials) {
        if (!is_wanted(trial) || contains(listed, trial.option)) continue;
        listed.push_back(trial.option);
        if (listed.size() > rows) continue;
        section.table.add(
            {std::string(trial.option->name.text()), std::string(trial.from), std::string(trial.to),
             change_text(trial.change, costs.frame.milliseconds), picture_text(trial.picture)},
            {trial.change.milliseconds});
    }
    if (listed.empty()) section.paragraphs = {"None."};
    if (listed.size() > rows)
        section.paragraphs = {fmt::format("The first {} of {}.", rows, listed.size())};
    return section;
}

Section advice_section(const OptionCosts& costs) {
    constexpr std::string_view counts[] = {"this one", "these two", "these three"};
    Section section{fmt::format("Turn {} down first", counts[costs.advice.size() - 1])};
    for (const OptionTrial& trial : costs.advice) {
        section.paragraphs.push_back(
            fmt::format("{}={} saves {} of the frame.", trial.option->name.text(), trial.to,
                        percentage(-trial.change.milliseconds, costs.frame.milliseconds)));
    }
    section.paragraphs.push_back(
        costs.together.outcome == OptionTrial::Outcome::Measured
            ? fmt::format("Together: {}. The picture: {}.",
                          change_text(costs.together.change, costs.frame.milliseconds),
                          picture_text(costs.together.picture))
            : "Together they do not load: " + costs.together.error);
    return section;
}

Section other_options_section(const OptionCosts& costs, std::size_t rows) {
    // The most that any trial of an option did.
    enum Effect : std::uint8_t { Nothing, OnlyLooks, Time };
    std::map<std::string, Effect> effects;
    Section section{"The other options"};
    for (const OptionTrial& trial : costs.trials) {
        const std::string name(trial.option->name.text());
        if (trial.outcome == OptionTrial::Outcome::DoesNotLoad) {
            section.paragraphs.push_back(
                fmt::format("{}={} does not load: {}", name, trial.to, trial.error));
        } else {
            effects[name] = std::max(effects[name], trial.change.milliseconds != 0 ? Time
                                                    : trial.picture.mean > 0       ? OnlyLooks
                                                                                   : Nothing);
        }
    }
    for (const Effect effect : {OnlyLooks, Nothing}) {
        std::vector<std::string> names;
        for (const auto& [name, own] : effects) {
            if (own == effect) names.push_back(name);
        }
        if (names.empty()) continue;
        section.paragraphs.push_back(fmt::format("{} ({}): {}.",
                                                 effect == OnlyLooks
                                                     ? "The picture changes and the time does not"
                                                     : "Nothing changes in this scene",
                                                 names.size(), list_in_words(names, rows)));
    }
    if (section.paragraphs.empty()) section.paragraphs = {"None."};
    return section;
}

Section changes_section(std::string title, std::span<const TimeChange> changes, double frame,
                        std::size_t rows) {
    Section section{
        std::move(title),
        {},
        {"<>>><", {{"name", "before", "after", "change, of the frame", ""}}, {{3, {}, true}}}};
    for (const TimeChange& each : changes.first(std::min(rows, changes.size()))) {
        section.table.add({each.name, in_milliseconds(each.before), in_milliseconds(each.after),
                           change_text(each.change, frame), each.file},
                          {each.change.milliseconds});
    }
    if (changes.empty()) section.paragraphs = {"None changes by more than the noise."};
    return section;
}

}  // namespace

std::string Subject::method() const {
    return has_clock ? fmt::format(
                           "{} on {}. Passes are timed by its clock, and each one's time is shared "
                           "out by the work that was counted in it.",
                           mark, driver)
                     : fmt::format(
                           "{} on {}. That has no GPU's clock, so times are the work that was "
                           "counted, at the prices that `cost` uses.",
                           mark, driver);
}

std::string place_text(const SourceLine& place) {
    if (place.file.empty()) return "(added by the loader)";
    return place.line == 0 ? place.file : fmt::format("{}:{}", place.file, place.line);
}

std::string waste_text(const Waste& waste) {
    const std::string passes = list_in_words(waste.passes, 3);
    switch (waste.kind) {
        case Waste::Kind::UnusedPass:
            return fmt::format(
                "nothing reads what {0} writes. Turn it off under these settings, with "
                "`program.{0}.enabled`.",
                waste.subject);
        case Waste::Kind::UnusedOutput:
            return fmt::format(
                "nothing reads {} as it is left by {}. Take it out of the targets under these "
                "settings.",
                waste.subject, passes);
        case Waste::Kind::WideFormat:
            return fmt::format("{} is {}, and {} would do: {}. That also saves {}.", waste.subject,
                               waste.format, waste.narrower,
                               waste.drops_only_unread_channels
                                   ? "nothing reads its other channels"
                                   : "this scene looks the same with it",
                               mebibytes(waste.bytes));
        default: break;
    }
    std::vector<std::string> lines;
    std::vector<std::string> in_glsl;
    for (const WastedLine& each : waste.lines) {
        lines.push_back(fmt::format(
            "{}{}", each.line, each.variable.empty() ? "" : fmt::format(" (`{}`)", each.variable)));
        if (each.needs_glsl) in_glsl.push_back(std::to_string(each.line));
    }
    const auto list_lines = [](const std::vector<std::string>& some) {
        return fmt::format("{} {}", some.size() > 1 ? "lines" : "line", list_in_words(some, 6));
    };
    const std::string where = list_lines(lines);
    if (waste.kind == Waste::Kind::MatrixProduct)
        return fmt::format(
            "the same two matrices are multiplied all through {}, on {}. Apply each to the vector "
            "in turn, as in `a * (b * v)`.",
            passes, where);
    const bool is_of_pixels = waste.kind == Waste::Kind::SameForEveryPixel;
    constexpr std::string_view flat = "a `flat` output of the vertex stage";
    const std::string remedy =
        !is_of_pixels     ? "a custom uniform"
        : in_glsl.empty() ? fmt::format("a custom uniform, or {}", flat)
        : in_glsl.size() == lines.size()
            ? fmt::format("{}, since a custom uniform cannot read its inputs", flat)
            : fmt::format("{}, or except on {} a custom uniform", flat, list_lines(in_glsl));
    return fmt::format("{} the same for every {} of {}, on {}. Make each result {}.",
                       waste.subject.empty() ? "globals are worked out"
                                             : fmt::format("`{}` does work that is", waste.subject),
                       is_of_pixels ? "pixel" : "vertex", passes, where, remedy);
}

Document in_words(const Subject& subject, const Breakdown& breakdown, std::size_t rows) {
    const FrameProfile& profile = breakdown.profile;
    return {title_of(subject),
            {opening(subject, fmt::format("A frame takes {}.", with_noise(profile))),
             passes_section(profile), functions_section(profile, rows),
             lines_section(profile, rows), waste_section(breakdown, rows)}};
}

Document in_words(const Subject& subject, const OptionCosts& costs, std::size_t rows) {
    Document document{
        "The options of " + title_of(subject),
        {opening(subject, fmt::format("A frame takes {}.", with_noise(costs.frame)))}};
    if (!costs.advice.empty()) document.sections.push_back(advice_section(costs));
    const auto add = [&](const char* title,
                         const std::function<bool(const OptionTrial&)>& is_wanted) {
        document.sections.push_back(trials_section(title, costs, rows, is_wanted));
    };
    add("Dear, and hard to see in this scene",
        [](const OptionTrial& trial) { return trial.worth() > 0 && !trial.picture.is_visible(); });
    add("Savings that show, the best bargain first",
        [](const OptionTrial& trial) { return trial.worth() > 0 && trial.picture.is_visible(); });
    add("Values that add time, the worst bargain first",
        [](const OptionTrial& trial) { return trial.worth() < 0; });
    document.sections.push_back(other_options_section(costs, rows));
    return document;
}

Document in_words(const Subject& subject, const ProfileDiff& diff, std::size_t rows) {
    const TimeChange& frame = diff.frame;
    return {
        title_of(subject),
        {opening(subject,
                 fmt::format("A frame goes from {} to {}. The change: {}. The picture: {}.",
                             in_milliseconds(frame.before), in_milliseconds(frame.after),
                             change_text(frame.change, frame.before), picture_text(diff.picture))),
         changes_section("Passes", diff.passes, frame.before, rows),
         changes_section("Functions, without those that they call", diff.functions, frame.before,
                         rows)}};
}

std::string as_text(const Document& document) {
    std::string text = printable(document.title) + '\n';
    for (const auto& [title, paragraphs, table] : document.sections) {
        if (!title.empty()) text += title + '\n';
        for (const std::string& paragraph : paragraphs) text += "  " + printable(paragraph) + '\n';
        text += table.rows.size() > 1 ? table_text(table) : "\n";
    }
    text.pop_back();
    return text;
}

std::string as_markdown(const Document& document) {
    std::string text = "### " + markdown_text(document.title) + "\n\n";
    for (const auto& [title, paragraphs, table] : document.sections) {
        if (!title.empty()) text += "#### " + title + "\n\n";
        for (const std::string& paragraph : paragraphs) text += markdown_text(paragraph) + "\n\n";
        text += table_markdown(table);
    }
    text.pop_back();
    return text;
}

}  // namespace shaderpack::profile_report
