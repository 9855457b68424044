package validate_test

import (
	"testing"

	"github.com/setwright/setwright/validate"
)

func TestIsCronScheduleAcceptsValidSchedules(t *testing.T) {
	assertValidator(t, validate.IsCronSchedule, "",
		"*/30 * * * *", "*/1 * * * *", "1 0 * * *", "0 1-5/2,9 ? JAN-mar sun", "0 0 1 1 0", "59 23 31 12 6", "* * * dec sat", "@daily", "@every 3h", "@every 1s")
}

func TestIsCronScheduleRejectsInvalidSchedules(t *testing.T) {
	assertValidator(t, validate.IsCronSchedule, `must be five cron fields ("0 3 * * *"), a name such as "@daily", or "@every" and a duration`,
		"* * * *", "60 * * * *", "* 24 * * *", "* * 0 * *", "* * 32 * *", "* * * 0 *", "* * * 13 *", "* * * * 7", "5-1 * * * *", "*/0 * * * *",
		"*/x * * * *", "x * * * *", "* * * x *", "1, * * * *", "@often", "@every day", "@every 999ms", "TZ=UTC * * * * *")
}
