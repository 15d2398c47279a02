#pragma once

#include "renderer/debug/sanitizer.h"
#include "renderer/play/picture_rules.h"
#include "renderer/play/play.h"
#include "renderer/play/schedule.h"

namespace shaderpack {

/// A fault as one state shows it.
struct Glimpse {
    Diagnostic diagnostic;
    std::string pass;
    std::string picture;  ///< A PNG, from a close look only.

    /// Its message can vary with the values at fault.
    auto identity() const { return std::pair(diagnostic.place, diagnostic.rule); }
};

enum class Look : std::uint8_t {
    Quick,  ///< Few frames in a small window.
    Close,  ///< More of them, in a window that a player would have.
};

/// Plays states on a driver of its own. Use it on the thread that made it.
class Tester {
public:
    virtual ~Tester() = default;

    /// If the pack cannot be drawn so, it gives the error that stops it.
    virtual std::vector<Glimpse> play(const Playtest& test, const GameState& state, Look look) = 0;
    /// Of the last play.
    virtual std::vector<std::string> world_notes() const = 0;
};

/// Such as "playing the state rain in overworld with BLOOM=false".
std::string describe_play(const Playtest& test, const GameState& state);

class Playtester final : public Tester {
public:
    /// With `has_live_numbers`, another value of a slider needs no compile.
    Playtester(const PlayOptions& options, bool has_live_numbers);

    std::vector<Glimpse> play(const Playtest& test, const GameState& state, Look look) override;
    std::vector<std::string> world_notes() const override { return session_.world_notes(); }

    const Driver& driver() const { return context_.driver(); }

private:
    using Faults = std::vector<PictureFault>;

    Take prepare(const Playtest& test, const Settings& settings, const GameState& state, Look look);
    /// What the sanitizer finds while `draw` runs.
    Faults sanitize(Take& take, Checks checks, const std::function<void()>& draw);
    Sanitizer::Memory background_of(const Playtest& test, const Settings& reference,
                                    const GameState& state, Look look);
    Faults find_wrong_values(Take& take, const GameState& state, Look look, Checks checks);
    Faults find_faults(const Playtest& test, const GameState& state, Look look);
    bool leaves_history(const std::string& pass) const;

    const PlayOptions& options_;
    bool has_live_numbers_;
    GlContext context_;
    RenderSession session_{context_};
    Sanitizer sanitizer_{session_};
    std::mutex mutex_;
    std::string in_hand_;  ///< For the watchdog's last words.
    Watchdog watchdog_;
    std::map<std::pair<const Plan*, std::string>, std::shared_ptr<OpenPack>> packs_;
    std::shared_ptr<OpenPack> pack_;  ///< The one that is loaded.
    std::string loaded_;
    /// What the sanitizer has learnt from a play before a slider is moved.
    std::map<std::tuple<const Plan*, std::string, const GameState*, Look>, Sanitizer::Memory>
        references_;
    /// And from `usual`, before the numbers grow.
    std::map<std::tuple<const Plan*, std::string, PassShare>, std::set<Place>> usually_large_;
};

}  // namespace shaderpack
