#include <ostream>

#include "cli/commands.h"
#include "cli/diff_arguments.h"
#include "cli/profile/report.h"
#include "cli/render_output.h"
#include "cli/shot_options.h"
#include "compiler/pack/menu.h"
#include "compiler/package/destination.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {
namespace {

using namespace profile_report;

struct ProfileArguments : RenderArguments {
    std::string options;
    std::vector<std::string> changes;
    int rows = 15;
};

constexpr OutputKind profile_output{"a report of `profile`", "", mark};
/// What `--options` has for a value when it is given none. No option can have this name.
constexpr std::string_view every_option = "*";
constexpr int timed_frames = 24;

/// Iris also takes a pack's include guards and other inner switches for options.
std::vector<const Option*> players_options(const Pack& pack, std::vector<std::string>& notes) {
    const Menu menu(pack);
    std::vector<const Option*> chosen;
    std::vector<std::string> others;
    for (const Option& option : pack.options.all()) {
        const std::string_view name = option.name.text();
        const bool is_in_a_profile = std::ranges::any_of(pack.profiles, [&](const Profile& each) {
            return std::ranges::any_of(each.values,
                                       [&](const auto& value) { return value.first == name; });
        });
        menu.offers(name) || is_in_a_profile ? add_once(chosen, pack.options.find(name))
                                             : add_once(others, name);
    }
    if (!others.empty())
        notes.push_back(fmt::format(
            "No menu or profile sets {}, so those are tried only by name, as in --options={}.",
            list_in_words(others, 3), others.front()));
    return chosen;
}

std::vector<const Option*> named_options(std::string_view names, const Options& options) {
    std::vector<const Option*> chosen;
    for (const std::string_view name : split(names, ',')) {
        const Option* option = options.find(trim(name));
        if (option == nullptr) {
            const std::string guess = options.suggest(trim(name));
            throw Failure("the pack has no option `{}`{}{}", name, guess.empty() ? "" : "; ",
                          guess);
        }
        add_once(chosen, option);
    }
    return chosen;
}

class Profiling {
public:
    Profiling(const ProfileArguments& arguments, const Console& console)
        : arguments_(arguments),
          console_(console),
          files_(open_files(arguments.path)),
          inputs_(arguments,
                  [this](const Diagnostic& overdue) {
                      report_errors({overdue});
                      console_.out.flush();
                  }),
          context_(arguments.software),
          meter_(context_, chosen_shot(), inputs_.environment()),
          pack_(meter_.open(files_)) {}

    ExitStatus run() {
        try {
            meter_.load(pack_, configure(pack_->pack, arguments_.selection));
            if (!arguments_.options.empty()) {
                rank();
            } else {
                arguments_.changes.empty() ? break_down() : compare();
            }
        } catch (const LoadError& failed) {
            return report_errors(failed.diagnostics);
        }
        return ExitStatus::Success;
    }

private:
    PackFiles open_files(const std::string& path) const {
        PackFiles files = PackFiles::open(path);
        if (!arguments_.output.empty())
            require_safe_output(files, arguments_.output, profile_output);
        return files;
    }

    Shot chosen_shot() const {
        const std::vector<LabelledShot> shots =
            plan_shots(arguments_, inputs_.base_shot(), Pack(files_, inputs_.environment(), 0));
        if (shots.size() > 1 || arguments_.selection.profiles == std::vector<std::string>{"all"})
            throw Failure(
                "`profile` takes one scene, time, weather and profile; `--diff` compares two "
                "profiles");
        return shots.front().shot;
    }

    ExitStatus report_errors(const Diagnostics& errors) const {
        RenderOutput output(arguments_);
        for (const Diagnostic& each : errors) output.add_finding(each, "");
        return output.print(context_.driver(), console_);
    }

    FrameProfile profile_of(const FrameReading& reading) {
        FrameProfile profile(reading, meter_.count(),
                             meter_.session.programs().configuration().pack->sources);
        for (const std::string& note : profile.notes) add_once(notes_, note + '.');
        return profile;
    }

    void break_down() {
        const FrameReading reading = meter_.read(timed_frames);
        Breakdown breakdown{.profile = profile_of(reading), .picture = reading.picture};
        std::vector<PassTime> times;
        for (const PassReading& pass : reading.passes)
            times.push_back({pass.name, pass.milliseconds});
        breakdown.heat = HeatMap(meter_.count(), times);
        breakdown.waste = find_waste(meter_, breakdown.profile);
        present(describe_selection(arguments_), breakdown, &breakdown);
    }

    void rank() {
        const OptionCosts costs =
            rank_options(meter_, pack_,
                         arguments_.options == every_option
                             ? players_options(pack_->pack, notes_)
                             : named_options(arguments_.options, pack_->pack.options),
                         [&](std::size_t done, std::size_t all) { console_.progress(done, all); });
        console_.progress(1, 1);
        present(describe_selection(arguments_), costs);
    }

    void compare() {
        ProfileArguments changed = arguments_;
        apply_changes(arguments_.changes, pack_->pack, changed);
        const auto other =
            changed.path == arguments_.path ? pack_ : meter_.open(open_files(changed.path));
        const Configuration configuration = configure(other->pack, changed.selection);
        // Both pictures are of the same frame.
        int frames = meter_.session.programs().frames_needed();
        meter_.load(other, configuration);
        frames = std::max(frames, meter_.session.programs().frames_needed());
        meter_.shot.scene.frames = meter_.shot.scene.frames.value_or(frames);

        FrameReading after = meter_.read(timed_frames);
        FrameProfile after_profile = profile_of(after);
        meter_.load(pack_, configure(pack_->pack, arguments_.selection));
        const FrameReading before = meter_.read(timed_frames);
        const FrameProfile before_profile = profile_of(before);
        if (meter_.has_clock()) {
            meter_.load(other, configuration);
            after_profile.allow_for_drift(meter_.read(timed_frames));
        }
        present(fmt::format("{} against {}", describe_selection(changed),
                            describe_selection(arguments_)),
                ProfileDiff(before_profile, after_profile, {before.picture, after.picture}));
    }

    template <typename Result>
    void present(std::string selection, const Result& result,
                 const Breakdown* breakdown = nullptr) {
        for (const std::string& note : meter_.session.world_notes()) add_once(notes_, note);
        for (const Diagnostic& each : meter_.session.diagnostics()) {
            if (each.rule == Rule::NotDrawn) add_once(notes_, each.message.text());
        }
        const Subject subject{std::move(selection),     meter_.shot.scene.name,
                              meter_.shot.request.size, context_.driver().renderer,
                              meter_.has_clock(),       notes_};
        const std::string format = format_for(arguments_, arguments_.output);
        if (format == "json") {
            Json json = as_json(subject);
            json.update(as_json(result));
            return deliver(json_text(json), arguments_.output, console_);
        }
        const Document document =
            in_words(subject, result, arguments_.rows * (format == "html" ? 3 : 1));
        deliver(format == "html"                         ? as_html(document, breakdown, pack_->pack)
                : format == "markdown" || format == "md" ? as_markdown(document)
                                                         : as_text(document),
                arguments_.output, console_);
    }

    const ProfileArguments& arguments_;
    const Console& console_;
    PackFiles files_;
    DrawingInputs inputs_;
    GlContext context_;
    Meter meter_;
    std::shared_ptr<OpenPack> pack_;
    std::vector<std::string> notes_;
};

}  // namespace

void define_profile(Command& command) {
    const auto arguments = std::make_shared<ProfileArguments>();
    ProfileArguments& a = *arguments;
    a.format.clear();
    a.output.clear();
    a.add_pack(command, {"text", "json", "html", "markdown"});
    a.add_selection(command);
    a.add_drawing_inputs(command);
    add_scene_options(command, a);
    command.flag(
        "--options{*}", a.options,
        "Rank the options by time against how much they show; --options=A,B for only some");
    command.option(
        "--diff", a.changes, "OTHER",
        "Compare with another profile, NAME=VALUE, settings file or version of the pack");
    command.option("--rows", a.rows, "N",
                   "Of each long table (default: 15, and three times that on a page)");
    command.option("-o,--output", a.output, "FILE",
                   "Write the result here; .html, .json and .md choose their format");
    command.run = [arguments](const Console& console) {
        if (arguments->rows < 1 || arguments->rows > 1'000'000)
            throw Failure("--rows takes a number from 1 to a million");
        if (!arguments->options.empty() && !arguments->changes.empty())
            throw Failure("--options and --diff cannot be used together");
        return Profiling(*arguments, console).run();
    };
}

}  // namespace shaderpack
