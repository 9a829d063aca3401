package background

import (
	"context"
	"errors"

	"ecc/internal/project"
)

// Work calls do for each job until none is left, or returns at once if another
// worker is running. The session is "" for the job of indexing, which comes first.
func Work(ctx context.Context, p *project.Project, do func(session string)) error {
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

func drain(ctx context.Context, p *project.Project, do func(session string)) error {
	for ctx.Err() == nil {
		job := nextJob(p)
		if job == "" {
			return nil
		}
		session, err := take(p, job)
		if err != nil {
			return err
		}
		do(session)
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
