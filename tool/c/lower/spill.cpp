// A `case` label can't stand inside an expression, so each statement whose expression suspends
// becomes several. Most get new statements in front of them, but a loop's clauses run each round,
// and so move into its body:
//
//     while (next() > 0)     while (1) {
//         total++;               next_result = next();   (a Suspend, as a statement of its own)
//                                if (!(next_result > 0)) { break; }
//                                total++;
//                            }
#include "c/lower/spill.h"

#include "c/lower/spill_expressions.h"

namespace yieldc {
namespace {

Names namesFor(const Program &program, const Body &body) {
    NameSet own;
    for (Index token = body.definition.begin; token < body.definition.end; ++token)
        own.insert(program.source.tokens[token].text);
    return Names(program.takenNames, std::move(own));
}

class StatementSpiller {
public:
    StatementSpiller(const Program &program, Body &body, Plan &plan)
        : body_(body), names_(namesFor(program, body)),
          expressions_(program, body, plan, names_, site_,
                       [this](Node block) { return spilled(std::move(block), false); }) {
        plan.names = {names_.fresh("frame"),   names_.fresh("io"),       names_.fresh("status"),
                      names_.fresh("value"),   names_.fresh("locals"),   names_.fresh("start"),
                      names_.fresh("outcome"), names_.fresh("has_input")};
    }

    // One statement that stands for `statement`. Outside a block, several need braces.
    Node spilled(Node statement, bool inBlock) {
        const Range range = statement.range;
        const Index outerScope = site_.scope;
        const Index scope = statement.kind == Kind::For ? statement.id : none;
        if (statement.kind == Kind::Block || statement.kind == Kind::For)
            site_.scope = statement.id;
        NodeList code;
        const bool kept = spillInto(statement, inBlock, code);
        site_.scope = outerScope;
        if (kept && code.empty())
            return statement;
        if (kept) {
            statement.id = scope != none ? none : statement.id; // the braces take over its scope
            code.push_back(std::move(statement));
        }
        const Kind kind = inBlock && scope == none ? Kind::Sequence : Kind::Braces;
        return inPlaceOf(range, made(kind, "", std::move(code), scope));
    }

private:
    struct Loop {
        bool continuesByGoto = false; // there is code to run between the body and the next round
        Index label = none;
        std::string labelName;
    };

    // Appends what must precede the statement, or stand in its place. True if it still follows.
    bool spillInto(Node &statement, bool inBlock, NodeList &code) {
        NodeList &parts = statement.children;
        switch (statement.kind) {
        case Kind::Statement:
            if (parts.empty() || !parts[0].holdsControl)
                return true;
            expressions_.effect(std::move(parts[0]), code);
            return false;
        case Kind::Result:
            expressions_.assign(site_.resultVariable, std::move(parts[0]), code);
            return false;
        case Kind::Block:
        case Kind::Case:
        case Kind::Default:
        case Kind::Label:
            for (Node &inner : parts)
                inner = spilled(std::move(inner), inBlock || statement.kind == Kind::Block);
            return true;
        case Kind::Declaration:
            return spillDeclaration(statement, code);
        case Kind::If:
            parts[0] = expressions_.condition(std::move(parts[0]), false, code);
            parts[1] = spilled(std::move(parts[1]), false);
            parts[2] = spilled(std::move(parts[2]), false);
            return true;
        case Kind::Switch:
            parts[0] = expressions_.value(std::move(parts[0]), code);
            ++site_.switchDepth;
            parts[1] = spilled(std::move(parts[1]), false);
            --site_.switchDepth;
            return true;
        case Kind::While:
        case Kind::DoWhile:
        case Kind::For:
            spillLoop(statement, code);
            return true;
        case Kind::Continue:
            redirectContinue(statement);
            return true;
        case Kind::Return:
            if (parts[0].kind != Kind::Absent && body_.returnsVoid)
                expressions_.effect(std::exchange(parts[0], {}), code);
            [[fallthrough]];
        case Kind::ComputedGoto:
            parts[0] = expressions_.value(std::move(parts[0]), code);
            return true;
        default:
            return true;
        }
    }

    [[nodiscard]] Index cleanupOf(const Node &declarator) const {
        return declarator.id == none ? none : body_.variables[declarator.id].cleanup;
    }

    [[nodiscard]] bool mustSplit(const Node &statement) const {
        return std::ranges::any_of(statement.children, [this](const Node &part) {
            return part.holdsControl || (part.kind == Kind::Declarator &&
                                         (cleanupOf(part) != none ||
                                          std::ranges::any_of(part.children, &Node::holdsControl)));
        });
    }

    bool spillDeclaration(Node &declaration, NodeList &code) {
        if (!mustSplit(declaration))
            return true;
        for (Node &declarator : declaration.children) {
            for (Node &part : declarator.children)
                part = expressions_.value(std::move(part), code);
            const Index cleanup = cleanupOf(declarator);
            code.push_back(std::move(declarator));
            if (cleanup != none)
                code.push_back(made(Kind::Defer, "", {}, cleanup));
        }
        return false;
    }

    void redirectContinue(Node &jump) {
        Loop &loop = loops_.back();
        if (!loop.continuesByGoto)
            return;
        if (loop.label == none) {
            loop.label = body_.labelCount++;
            loop.labelName = names_.fresh("next_round");
        }
        jump =
            inPlaceOf(jump.range, made(Kind::Goto, "goto " + loop.labelName + ";", {}, loop.label));
    }

    // Clauses that hold control move into the body: { test; body next_round:; step; }
    void spillLoop(Node &loop, NodeList &before) {
        NodeList &parts = loop.children;
        const bool isFor = loop.kind == Kind::For;
        const bool testsLast = loop.kind == Kind::DoWhile;
        Node &test = parts[loop.kind == Kind::While ? 0 : 1];
        Node &body = testsLast ? parts[0] : parts.back();
        if (isFor && mustSplit(parts[0])) {
            const Range range = parts[0].range;
            before.push_back(spilled(std::move(parts[0]), true));
            parts[0] = inPlaceOf(range, made(Kind::Statement, ";"));
        }
        const auto takeOut = [isFor](Node &clause) {
            const Range range = clause.range;
            return std::exchange(clause,
                                 inPlaceOf(range, constant(isFor ? " " : "1", Truth::True)));
        };
        const bool movesTest = test.holdsControl;
        const bool movesStep = isFor && parts[2].holdsControl;
        const Range bodyRange = body.range;
        NodeList round;
        if (movesTest && !testsLast)
            expressions_.breakUnless(takeOut(test), round);
        loops_.push_back({movesStep || (movesTest && testsLast), none, ""});
        round.push_back(spilled(std::move(body), false));
        if (const Loop &own = loops_.back(); own.label != none)
            round.push_back(made(Kind::Label, own.labelName + ":;", {}, own.label));
        loops_.pop_back();
        if (movesStep)
            expressions_.effect(takeOut(parts[2]), round);
        if (movesTest && testsLast)
            expressions_.breakUnless(takeOut(test), round);
        // An unbraced body gets braces, or what follows it would look like a part of it.
        for (Node &part : round)
            if (round.size() > 1 && part.range.begin == bodyRange.begin &&
                part.kind != Kind::Block && part.kind != Kind::Braces)
                part = inPlaceOf(bodyRange, braces(nodes(std::move(part))));
        body = round.size() == 1 ? std::move(round[0])
                                 : inPlaceOf(bodyRange, braces(std::move(round)));
    }

    Body &body_;
    Names names_;
    SpillSite site_;
    ExpressionSpiller expressions_;
    std::vector<Loop> loops_;
};

} // namespace

void spill(const Program &program, Body &body, Plan &plan) {
    body.root = StatementSpiller(program, body, plan).spilled(std::move(body.root), false);
}

} // namespace yieldc
