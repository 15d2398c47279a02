#include "renderer/play/play_worker.h"

#include "compiler/findings/archive.h"
#include "compiler/source/channel.h"
#include "compiler/source/failure.h"
#include "renderer/gl/link_workers.h"

namespace shaderpack {

template <typename Archive>
void serialize(Archive& archive, Glimpse& glimpse) {
    auto& [diagnostic, pass, picture] = glimpse;
    archive(diagnostic, pass, picture);
}

namespace {

/// What a worker says during a play. The first three are questions, and the rest end it.
enum class Word : std::uint8_t { Pack, File, Link, Played, Failed, Overdue };

/// A pack and its environment, without the bytes of its files.
struct PackListing {
    PackListing() = default;
    explicit PackListing(const Pack& pack)
        : environment(pack.environment),
          target(environment.target.name),
          loader(environment.loader().version) {
        for (const auto& [path, entry] : pack.files.entries()) sizes[path] = entry.size;
    }

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(target, loader);
        if constexpr (Archive::is_loading::value) environment.target = load_target(target);
        auto& [own, mods, texture_format, other_macros, keeps_unused_functions] = environment;
        archive(sizes, mods, texture_format, other_macros, keeps_unused_functions, own.minecraft,
                own.gl, own.os, own.vendor, own.renderer, own.extensions);
        own.loader = &own.loader->at(loader, own.minecraft);
    }

    Environment environment;
    std::string target;
    Version loader = 0;
    std::map<std::string, std::uint64_t> sizes;
};

/// As much of a `Playtest` as one play reads, and the play.
struct PlayOrder {
    template <typename Archive>
    void serialize(Archive& archive) {
        archive(plan, dimension.name, dimension.folder, settings, sliders, first_state, is_varied,
                duty.has_rest, duty.precision.part, duty.precision.parts, state, look);
    }

    std::uintptr_t plan = 0;  ///< Only tells plans apart.
    Dimension dimension;
    std::vector<std::pair<std::string, std::string>> settings;
    std::vector<std::string> sliders;
    std::string first_state;
    bool is_varied = false;
    Duty duty;
    std::string state;
    Look look = Look::Quick;
};

PlayOrder order_for(const Playtest& test, const GameState& state, Look look) {
    PlayOrder order{.plan = reinterpret_cast<std::uintptr_t>(test.plan),
                    .dimension = test.dimension,
                    .first_state = std::string(test.states.front()->name),
                    .is_varied = test.is_varied,
                    .duty = test.duty,
                    .state = std::string(state.name),
                    .look = look};
    for (const Setting& setting : test.settings)
        order.settings.emplace_back(setting.option.text(), setting.value.text());
    for (const Symbol slider : test.sliders) order.sliders.emplace_back(slider.text());
    return order;
}

Playtest test_for(const PlayOrder& order, const Plan& plan) {
    Playtest test{.plan = &plan,
                  .dimension = order.dimension,
                  .states = {&find_state(order.first_state)},
                  .is_varied = order.is_varied,
                  .duty = order.duty};
    for (const auto& [option, value] : order.settings)
        plan.pack->options.set(test.settings, option, value);
    for (const std::string& slider : order.sliders) test.sliders.push_back(Symbol::intern(slider));
    return test;
}

template <typename Value>
Value decoded(const std::string& bytes) {
    Value value;
    from_bytes(bytes, value);
    return value;
}

class PlayWorker final : public Tester {
public:
    PlayWorker(std::unique_ptr<process::Child> child, const PlayOptions& options)
        : child_(std::move(child)), options_(options) {}

    std::vector<Glimpse> play(const Playtest& test, const GameState& state, Look look) override {
        std::string message = to_bytes(order_for(test, state, look));
        while (send_message(*child_, message)) {
            const std::optional<std::string> reply = receive_message(*child_);
            if (!reply) break;
            const auto [word, body] = decoded<std::pair<Word, std::string>>(*reply);
            if (word == Word::Played) {
                std::vector<Glimpse> glimpses;
                from_bytes(body, glimpses, world_notes_);
                return glimpses;
            }
            message = answer(word, body, *test.plan->pack);
        }
        throw Failure("the driver crashed while {}", describe_play(test, state));
    }

    std::vector<std::string> world_notes() const override { return world_notes_; }

private:
    std::string answer(Word word, const std::string& body, const Pack& pack) const {
        switch (word) {
            case Word::Pack: return to_bytes(PackListing(pack));
            case Word::File: return pack.files.read(body);
            case Word::Link:
                return to_bytes(link_workers(options_.driver)
                                    .link_all(decoded<std::vector<ProgramGlsl>>(body)));
            case Word::Overdue: {
                // Several can be overdue at once, and there is one report.
                static std::mutex mutex;
                const std::lock_guard lock(mutex);
                options_.shot.request.time_limit.last_words(decoded<Diagnostic>(body));
                std::_Exit(1);
            }
            default: throw Failure("{}", body);
        }
    }

    std::unique_ptr<process::Child> child_;
    const PlayOptions& options_;
    std::vector<std::string> world_notes_;
};

/// The worker's end. Any thread may use it.
class Parent {
public:
    Parent(std::istream& requests, std::ostream& answers)
        : requests_(requests), answers_(answers) {}

    void tell(Word word, const std::string& body) {
        const std::lock_guard lock(mutex_);
        process::send_message(answers_, to_bytes(word, body));
    }

    std::string ask(Word word, const std::string& body = {}) {
        const std::lock_guard lock(mutex_);
        tell(word, body);
        std::optional<std::string> answer = process::receive_message(requests_);
        if (!answer) throw Failure("the check has ended");
        return *std::move(answer);
    }

private:
    std::recursive_mutex mutex_;
    std::istream& requests_;
    std::ostream& answers_;
};

/// The pack of the play in hand.
struct BorrowedPack {
    explicit BorrowedPack(Parent& parent)
        : BorrowedPack(parent, decoded<PackListing>(parent.ask(Word::Pack))) {}

    BorrowedPack(Parent& parent, const PackListing& listing)
        : pack(files_of(parent, listing), listing.environment) {}

    static PackFiles files_of(Parent& parent, const PackListing& listing) {
        PackFiles files;
        for (const auto& [path, size] : listing.sizes)
            files.add(path,
                      {size, [&parent, name = path] { return parent.ask(Word::File, name); }});
        return files;
    }

    Pack pack;
    Plan plan{&pack};
};

}  // namespace

bool needs_workers(const Driver& driver, unsigned threads_asked_for) {
    return driver.vendor.starts_with("NVIDIA") || threads_asked_for > driver.most_threads;
}

std::unique_ptr<Tester> start_play_worker(const PlayOptions& options, bool has_live_numbers) {
    auto child = process::Child::start(options.workers.program, play_worker_argument);
    if (!child || !send_message(*child, to_bytes(options.workers.briefing, has_live_numbers)) ||
        receive_message(*child) != options.driver.name())
        return nullptr;
    return std::make_unique<PlayWorker>(std::move(child), options);
}

bool serve_plays(std::istream& requests, std::ostream& answers, const Debriefing& open) try {
    const std::optional<std::string> greeting = process::receive_message(requests);
    if (!greeting) return true;
    const auto [briefing, has_live_numbers] = decoded<std::pair<std::string, bool>>(*greeting);
    Parent parent(requests, answers);
    const PlayOptions options = open(briefing, [&](const Diagnostic& overdue) {
        parent.tell(Word::Overdue, to_bytes(overdue));
    });
    std::map<std::uintptr_t, BorrowedPack> packs;
    Playtester tester(options, has_live_numbers);
    process::send_message(answers, tester.driver().name());
    borrow_linker([&](const std::vector<ProgramGlsl>& texts) {
        return decoded<std::vector<std::string>>(parent.ask(Word::Link, to_bytes(texts)));
    });

    while (const std::optional<std::string> request = process::receive_message(requests)) {
        const auto order = decoded<PlayOrder>(*request);
        try {
            const Plan& plan = packs.try_emplace(order.plan, parent).first->second.plan;
            const std::vector<Glimpse> glimpses =
                tester.play(test_for(order, plan), find_state(order.state), order.look);
            parent.tell(Word::Played, to_bytes(glimpses, tester.world_notes()));
        } catch (const std::exception& failure) {
            parent.tell(Word::Failed, failure.what());
        }
    }
    return true;
} catch (const Failure&) {
    return false;
}

}  // namespace shaderpack
