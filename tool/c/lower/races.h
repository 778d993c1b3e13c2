// Turns a yc_await, a yc_race or a yc_all into a loop around one suspension.
#pragma once

#include "c/lower/spill_expressions.h"

namespace yieldc {

class RaceSpiller {
public:
    RaceSpiller(ExpressionSpiller &expressions, Body &body, Plan &plan, Names &names)
        : expressions_(expressions), body_(body), plan_(plan), names_(names) {}

    // Each appends its statements to `before`. The first gives the variable that holds its value.
    Index value(Node form, NodeList &before);
    void effect(Node form, NodeList &before);

private:
    void spill(Node form, Index result, NodeList &before);
    Index hidden(const std::string &wish, const Type &type, Range where);
    Index addRace(const Node &form);
    Index addArm(Index race, const Arm &arm);
    void finishRace(Index race);
    Node suspension(Index race, Range where);

    NodeList await(Node form, Index outcome);
    NodeList race(Node form, Index winner);
    NodeList beginWait(Index arm, Node call, Index outcome);
    Node pollWait(Index arm, Index outcome);

    // Each gives statements that step every arm which is due.
    NodeList rounds(Index race, Node form);
    Node turn(Index race, Node arm);

    ExpressionSpiller &expressions_;
    Body &body_;
    Plan &plan_;
    Names &names_;
    Index scope_ = none; // of all that it keeps in the frame
};

// Carries out what the planner has decided about the frames of the arms.
void placeArms(const Decision &decision, const Body &body, Plan &plan, const Plans &plans);

} // namespace yieldc
