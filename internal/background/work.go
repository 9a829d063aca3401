package background

import (
	"context"
	"errors"

	"ecc/internal/project"
)

// A Job is to push, to synthesize a session, or else to index.
type Job struct {
	IsPush  bool
	Session string
}

// Work calls do for each job until none is left, or returns at once if another worker is running. Indexing comes first.
func Work(ctx context.Context, p *project.Project, do func(Job)) error {
	// A hook that finds the lock held starts no worker. So its job cannot be
	// missed only if the last look for jobs is made after the lock is let go.
	for ctx.Err() == nil {
		if nextJob(p) == "" {
			return nil
		}
		lock, err := tryLock(p)
		if lock == nil {
			return err
		}
		if err := errors.Join(drain(ctx, p, do), lock.Close()); err != nil {
			return err
		}
	}
	return nil
}

func drain(ctx context.Context, p *project.Project, do func(Job)) error {
	for ctx.Err() == nil {
		job := nextJob(p)
		if job == "" {
			return nil
		}
		session, err := take(p, job)
		if err != nil {
			return err
		}
		do(Job{IsPush: job == pushJob, Session: session})
	}
	return nil
}

// nextJob returns the name of a job's file, or "".
func nextJob(p *project.Project) string {
	if jobs := p.Private().Glob(jobFolder + "/*" + jobSuffix); len(jobs) > 0 {
		return jobs[0]
	}
	return ""
}

// take removes a job before it is done, so that one asked for again meanwhile is done again.
func take(p *project.Project, job string) (session string, err error) {
	files, err := p.Private().Files()
	if err != nil {
		return "", err
	}
	defer files.Close()
	data, err := files.ReadFile(job)
	return string(data), errors.Join(err, files.Remove(job))
}
