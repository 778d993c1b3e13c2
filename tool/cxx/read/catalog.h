// The functions of a C++ file: which are coroutines, and where each may suspend.
#pragma once

#include "cxx/ast/edited_text.h"
#include "cxx/ast/forms.h"
#include "cxx/ast/instances.h"
#include "cxx/ast/tasks.h"
#include "model/decisions.h"
#include "model/diagnostic.h"
#include "model/summary.h"
#include "parse/macro_uses.h"

#include <deque>

namespace yieldc::cxx {

// What is known of a coroutine, or of another function of the input file.
struct Routine {
    enum class Kind : std::uint8_t { Ordinary, Annotated, Generator, Task };
    enum class Origin : std::uint8_t { ThisFile, LoweredHeader, OtherFile, C };

    const clang::FunctionDecl *function = nullptr; // the definition, if there is one
    const clang::LambdaExpr *lambda = nullptr;
    Routine *outer = nullptr;
    Kind kind = Kind::Ordinary;
    Origin origin = Origin::ThisFile;
    clang::QualType yielded, received; // null if absent
    EngineRequest request = EngineRequest::Any;
    Range body;
    std::vector<const clang::Expr *> suspensions;
    std::vector<const clang::CXXForRangeStmt *> loops;

    MacroUses macroUses;
    std::vector<Obstacle> obstacles;
    Engine engine = Engine::Stackless;
    bool runsAsWritten = false; // on a stack: see rewrite/as_written.h
    bool isCopyable = false;    // nothing points into its frame, or into its part of a stack
    bool allocates = true;      // as far as is known
    bool hasCallbacks = false;  // so any call in it may suspend
    bool isNamed = false;       // its key is its address, and its frame is known by that
    bool hasResolver = false;   // see signatures.h
    bool needsResolver = false;
    bool isOpen = false;      // a header's template calls it by a name that others may overload
    bool ownsClosure = false; // a lambda that its generator or task takes over
    bool overridesInAnInstance = false;
    bool isCalled = false;        // by a coroutine of this file
    bool isWanted = false;        // a lazy one that a loop, a delegation or a yc_await could embed
    bool waitsOutOfSight = false; // as its lowered header says

    Index rewritten = none; // its place in LoweredFile::functions
    llvm::DenseSet<const Routine *> allocatedCallees;
    bool isLaidOutEarly = false;                     // see early_layouts.h
    std::vector<const Routine *> laysOut;            // at the end of its body
    llvm::DenseSet<const clang::Stmt *> tailCalls;   // of itself, which restart it
    llvm::SetVector<const clang::VarDecl *> skipped; // by a jump, so they are declared first

    [[nodiscard]] bool isCoroutine() const { return kind != Kind::Ordinary; }
    // Calling it gives an object, which runs the body later.
    [[nodiscard]] bool isLazy() const { return kind == Kind::Generator || kind == Kind::Task; }
    [[nodiscard]] bool stackless() const { return engine == Engine::Stackless; }
    [[nodiscard]] bool isVirtual() const;
    [[nodiscard]] std::string name() const;
};

bool isDeferral(const clang::Stmt *statement);
// The call that a suspension makes, which for yc_yield_from and yc_await is the argument; or null.
const clang::CallExpr *callIn(const clang::Expr *suspension);

// What one instantiation of the routine yields and receives.
std::pair<clang::QualType, clang::QualType> valuesOf(const clang::FunctionDecl *instance,
                                                     const Routine &routine);
bool isGeneratorType(clang::QualType type);
bool isLazyType(clang::QualType type);      // a generator or a task
std::string lazyNoun(clang::QualType type); // which of the two, for messages
clang::QualType elementOf(clang::QualType generator);

// The functions that a call may reach. A dependent call may have several.
struct Callees {
    std::vector<Routine *> coroutines;
    bool hasOthers = false;

    [[nodiscard]] bool any(Routine::Kind kind) const;
};

class Catalog {
public:
    Catalog(clang::Sema &sema, const EditedText &text, bool isHeader, Diagnostics &diagnostics);

    // Those with a body in this file, each after the ones inside it.
    [[nodiscard]] const std::vector<Routine *> &defined() const { return defined_; }
    [[nodiscard]] const std::vector<const clang::Decl *> &declarations() const { return topLevel_; }
    // At file scope in the user's own headers.
    [[nodiscard]] const std::vector<const clang::Decl *> &included() const { return included_; }
    [[nodiscard]] const Instances &instances() const { return instances_; }

    Routine *coroutine(const clang::FunctionDecl *function);                     // or null
    [[nodiscard]] Routine *routineOf(const clang::FunctionDecl *function) const; // likewise
    Callees callees(const clang::CallExpr *call);

    // Coroutines or not. A null one stands for a call through a pointer.
    std::vector<const clang::FunctionDecl *> candidates(const clang::CallExpr *call);

    bool mayGiveGenerator(const clang::CallExpr *call);
    bool mayGiveTask(const clang::CallExpr *call);

    // Whether this very expression suspends.
    [[nodiscard]] bool isSuspension(const clang::Stmt *statement) const {
        return suspensions_.contains(statement);
    }
    // A call that is a statement, and gives a generator.
    [[nodiscard]] bool isDelegation(const clang::Stmt *statement) const {
        return delegations_.contains(statement);
    }

    void add(const clang::FunctionDecl *function, const clang::LambdaExpr *lambda,
             const clang::Decl *annotated, llvm::function_ref<void()> visitBody);

    // Whether a declaration of one of its instances, as a specialisation or a friend, repeats its
    // type.
    [[nodiscard]] bool isSpecialised(const clang::FunctionDecl *pattern) const {
        return specialised_.contains(pattern->getCanonicalDecl());
    }

private:
    Routine &routineFor(const clang::FunctionDecl *function, const clang::Decl *annotated);
    void readForeign(Routine &routine);
    void findSuspensions(Routine &routine);
    void noteDelegation(Routine &routine, const clang::Stmt *statement);
    bool suspendsInCallback(const Routine &routine);
    void makeLazy(Routine &routine);
    void classify(Routine &routine);
    bool mayGive(const clang::CallExpr *call, bool (*isType)(clang::QualType), Routine::Kind kind);

    const EditedText &text_;
    Diagnostics &diagnostics_;
    std::vector<const clang::Decl *> topLevel_;
    std::vector<const clang::Decl *> included_;
    Instances instances_;
    std::deque<Routine> routines_;
    std::vector<Routine *> defined_;
    Routine *current_ = nullptr;
    // Instantiation copies a lambda, so a function is known by its first declaration's place.
    llvm::DenseMap<clang::SourceLocation, Routine *> byLocation_;
    llvm::DenseMap<clang::DeclarationName, std::vector<const clang::FunctionDecl *>> membersByName_;
    llvm::DenseSet<const clang::Stmt *> suspensions_, delegations_;
    llvm::DenseSet<const clang::FunctionDecl *> specialised_;
};

} // namespace yieldc::cxx
