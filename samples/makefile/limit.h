#ifndef LIMIT_H
#define LIMIT_H

#define LIMIT 30

#endif
