#include <array>

#include <zlib.h>

#include "cli/check_render.h"
#include "cli/commands.h"
#include "cli/print_report.h"
#include "cli/render_driver_check.h"
#include "cli/watch/watch.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/log/log_check.h"
#include "validator/mend.h"
#include "validator/report/condense.h"
#include "validator/report/text_report.h"
#include "validator/rules/catalogue.h"

namespace shaderpack {
namespace {

/// What to do with the findings.
struct FindingArguments {
    void add(Command& command) {
        command.flag("--fix", fixes, "Apply every safe fix, then check again");
        command.flag("--diff", shows_diff, "Show what --fix would change, and write nothing");
        command.flag("--unsafe-fixes", takes_unsafe,
                     "With --fix or --diff: also the guesses, such as spellings");
        command.option("--select", selected, "RULE", "Show and fix only this rule's findings");
        command.option("--log", log, "FILE",
                       "Explain the errors in a player's latest.log or crash report");
        command.flag("--statistics", counts, "Count each rule's findings instead of showing them");
        command.flag("--deny-warnings", denies_warnings, "Exit with 1 for warnings too");
    }

    /// Throws `Failure` for a rule that does not exist, or flags that do not go together.
    FixChoice choice(const PackArguments& arguments, const PackFiles& files) const {
        if (takes_unsafe && !fixes && !shows_diff)
            throw Failure("--unsafe-fixes needs --fix or --diff");
        if (fixes && !shows_diff && !files.is_folder)
            throw Failure("--fix cannot change a zip; unpack it, or see the fixes with --diff");
        if ((counts || shows_diff) && (arguments.format == "sarif" || arguments.format == "github"))
            throw Failure("--diff and --statistics cannot go with --format {}", arguments.format);
        if (shows_diff && arguments.baseline.write)
            throw Failure("--diff writes nothing, so it cannot go with --write-baseline");
        if (!log.empty() && (fixes || shows_diff || arguments.baseline.write))
            throw Failure(
                "--log cannot go with --fix, --diff or --write-baseline; use each finding's "
                "`reproduce` for those");
        FixChoice chosen{takes_unsafe ? Safety::Unsafe : Safety::Safe};
        for (const std::string& list : selected) {
            for (const std::string_view name : split(list, ',')) {
                const std::optional<Rule> rule = parse_rule(trim(name));
                if (!rule) throw Failure("{}", describe_unknown_rule(name));
                chosen.rules.push_back(*rule);
            }
        }
        return chosen;
    }

    bool fixes = false;
    bool shows_diff = false;
    bool takes_unsafe = false;
    bool counts = false;
    bool denies_warnings = false;
    std::vector<std::string> selected;
    std::string log;
};

/// The game packs the logs of earlier days with gzip.
PlayerLog read_log(const std::string& path) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    if (!std::filesystem::is_regular_file(path))
        throw Failure("cannot read {}: it is not a file", path);
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
    std::string text;
    std::array<char, 65536> block{};
    for (int size = 1; size > 0; text.append(block.data(), size)) {
        size = file ? gzread(file.get(), block.data(), block.size()) : -1;
        if (size < 0) throw Failure("cannot read {}", path);
        if (text.size() > most_bytes)
            throw Failure("{} is over the limit of 256 MiB for a log", path);
    }
    PlayerLog log = read_player_log(text);
    if (log.failures.empty() && log.exception.empty() &&
        (log.loader + log.minecraft + log.pack + log.gpu).empty())
        throw Failure("{} has nothing that a game's log has; ask the player for logs/latest.log",
                      path);
    return log;
}

void print_diff(const std::string& diff, const Report& report, std::string_view format,
                const Console& console) {
    if (format == "json") {
        print_report(report, format, console, {{"diff", diff}});
        return;
    }
    // A patch needs the files' own bytes, in any encoding, but they must not drive a terminal.
    for (std::string_view line : split(diff, '\n')) {
        const bool has_return = line.ends_with('\r');
        line.remove_suffix(has_return ? 1 : 0);
        const bool is_harmless = find_invalid_utf8(line) && !contains(line, '\x1b');
        console.print((is_harmless ? std::string(line) : printable(line)) +
                      (has_return ? "\r\n" : "\n"));
    }
    const std::string summary = text_summary(condensed(report));
    for (const std::string_view line : split(summary, '\n')) console.remark(line);
}

ExitStatus run_check(CheckArguments& arguments, DriverArguments& driver,
                     const FindingArguments& findings, const Console& console) {
    CheckHooks hooks = shown_on(console);
    arguments.drawing = arguments.open_drawing(console);
    arguments.survey = arguments.open_survey();
    hooks.further = driver.open(arguments, console);
    const Request request = arguments.request(console);
    PackFiles files = PackFiles::open(arguments.path);
    arguments.require_safe_page(files);
    const FixChoice choice = findings.choice(arguments, files);

    std::optional<Mending> mending;
    if (findings.fixes || findings.shows_diff) mending.emplace(files, request, hooks, choice);
    if (mending && !findings.shows_diff) {
        mending->write();
        files = mending->mended_files();
    }
    Report report = findings.log.empty()
                        ? check_pack(files, request, hooks)
                        : check_with_log(files, request, read_log(findings.log), hooks);
    select_rules(report, choice.rules);
    if (mending) report.fixes.emplace(mending->news()).is_written = !findings.shows_diff;
    arguments.write_pictures(report, request, console);

    if (findings.shows_diff) {
        print_diff(mending->diff(), report, arguments.format, console);
    } else {
        const bool is_table = findings.counts && arguments.format != "json";
        print_report(report, is_table ? "statistics" : arguments.format, console);
    }
    return findings.denies_warnings ? status_denying_warnings(report) : status_of(report);
}

}  // namespace

void define_check(Command& command) {
    const auto arguments = std::make_shared<CheckArguments>();
    const auto driver = std::make_shared<DriverArguments>();
    const auto findings = std::make_shared<FindingArguments>();
    arguments->add_pack(command, {"text", "concise", "json", "sarif", "github"});
    arguments->add_selection(command);
    findings->add(command);
    arguments->add_baseline(command);
    command.flag("--write-baseline", arguments->baseline.write,
                 "Record the findings, so that later checks show only new ones");
    arguments->add_sweep(command);
    command.option("--shard", arguments->shard_word, "I/N",
                   "Do only part I, from 1, of a sweep cut into N");
    arguments->add_render(command);
    driver->add(command);
    command.run = [arguments, driver, findings](const Console& console) {
        return run_check(*arguments, *driver, *findings, console);
    };
    add_watch(command, [arguments] { return watched_paths(*arguments); });
}

}  // namespace shaderpack
